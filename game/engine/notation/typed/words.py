"""The words for cards in each language. All but the English ones are model-translated.

In a table, commas separate the ranks from ace to king, or the suits from clubs to spades, and
spaces separate the spellings of each. Case and accents are ignored.
"""

import unicodedata
from enum import StrEnum
from functools import cache
from itertools import product
from typing import NamedTuple


class Kind(StrEnum):
    RANK = "R"
    RANKS = "P"
    """A plural, as in "four kings"."""
    SUIT = "S"
    OF = "o"
    AND = "a"
    ARTICLE = "t"


_SIGNS = {
    Kind.RANK: "A, 2, 3, 4, 5, 6, 7, 8, 9, 10 \N{KEYCAP TEN}",
    Kind.SUIT: "♣ ♧, ♦ ♢, ♥ ♡ ❤, ♠ ♤",
}
TABLES = {
    "en": {
        Kind.RANK: "ace, two deuce, three trey, four, five, six, seven, eight, nine, ten T,"
        " jack knave J, queen Q, king K",
        Kind.RANKS: "aces, twos deuces 2's, threes treys 3's, fours 4's, fives 5's, sixes 6's,"
        " sevens 7's, eights 8's, nines 9's, tens 10's, jacks knaves, queens, kings",
        Kind.SUIT: "clubs club C, diamonds diamond D, hearts heart H, spades spade S",
        Kind.OF: "of",
        Kind.AND: "and",
        Kind.ARTICLE: "the all an",
    },
    "es": {
        Kind.RANK: "as, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez,"
        " jota sota J, reina dama Q, rey K",
        Kind.RANKS: "ases, doses, treses, cuatros, cincos, seises, sietes, ochos, nueves, dieces,"
        " jotas sotas, reinas damas, reyes",
        Kind.SUIT: "tréboles trébol T, diamantes diamante rombos D, corazones corazón C,"
        " picas pica espadas espada P",
        Kind.OF: "de",
        Kind.AND: "y",
        Kind.ARTICLE: "el la los las un una",
    },
    "fr": {
        Kind.RANK: "as, deux, trois, quatre, cinq, six, sept, huit, neuf, dix,"
        " valet V, dame reine D, roi R",
        # The other French ranks do not change in the plural.
        Kind.RANKS: ",,,,,,,,,, valets, dames reines, rois",
        Kind.SUIT: "trèfle trèfles T, carreau carreaux K Ca, cœur cœurs C Co, pique piques P",
        Kind.OF: "de",
        Kind.AND: "et",
        Kind.ARTICLE: "le la les l un une",
    },
    "de": {
        Kind.RANK: "Ass As, Zwei, Drei, Vier, Fünf Fuenf, Sechs, Sieben, Acht, Neun, Zehn,"
        " Bube Bauer B, Dame D, König Koenig K",
        Kind.RANKS: "Asse, Zweien, Dreien, Vieren, Fünfen, Sechsen, Siebenen Siebener, Achten,"
        " Neunen, Zehnen, Buben Bauern, Damen, Könige Koenige",
        Kind.SUIT: "Kreuz Treff Kr, Karo, Herz H, Pik P",
        Kind.OF: "in von",
        Kind.AND: "und",
        Kind.ARTICLE: "der die das den alle ein eine einen",
    },
}


class Meaning(NamedTuple):
    kind: Kind
    value: int


Vocabulary = dict[str, Meaning]


def fold(word: str) -> str:
    # Without its accent, the French word for "to" would be read as an ace.
    if word.casefold() == "à":
        return "à"
    letters = unicodedata.normalize("NFD", word.casefold().replace("œ", "oe"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def vocabulary(language: str) -> Vocabulary:
    return {
        fold(spelling): Meaning(kind, value)
        for table in (_SIGNS, TABLES[language])
        for kind, entries in table.items()
        for value, spellings in enumerate(entries.split(","))
        for spelling in spellings.split()
    }


@cache
def mixtures(language: str) -> list[Vocabulary]:
    """A language together with English, once for each way to read the letters that they share."""
    own, english = vocabulary(language), vocabulary("en")
    disputed = [word for word in own if own[word] != english.get(word, own[word])]
    choices = product(*((own[word], english[word]) for word in disputed))
    return [english | own | dict(zip(disputed, choice, strict=True)) for choice in choices]
