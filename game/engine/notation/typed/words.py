"""The words for cards in each language. All but the English ones are model-translated.

In a table, commas separate the ranks from ace to king, or the suits from clubs to spades, and
spaces separate the spellings of each. Case and accents are ignored.
"""

import re
import unicodedata
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple


class Kind(StrEnum):
    RANK = "R"
    RANKS = "P"
    """A plural, as in "four kings"."""
    SUIT = "S"
    FOUR = "4"
    """A name for all four cards of a rank."""
    SET = "3"
    GROUP = "g"
    """Any other name for some of a hand's cards."""
    OF = "o"
    TO = "-"
    AND = "a"
    ARTICLE = "t"


_SIGNS = {
    Kind.RANK: "A 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 \N{KEYCAP TEN}",
    Kind.SUIT: "♣ ♧, ♦ ♢, ♥ ♡ ❤, ♠ ♤",
    Kind.FOUR: "4x 4\N{MULTIPLICATION SIGN}",
}
TABLES = {
    "en": {
        Kind.RANK: "ace one, two deuce, three trey, four, five, six, seven, eight, nine, ten T,"
        " jack knave J, queen Q, king K",
        Kind.RANKS: "aces A's, twos deuces 2's, threes treys 3's, fours 4's, fives 5's, sixes 6's,"
        " sevens 7's, eights 8's, nines 9's, tens 10's, jacks knaves J's, queens Q's, kings K's",
        Kind.SUIT: "clubs club C, diamonds diamond D, hearts heart H, spades spade S",
        Kind.FOUR: "quad quads four-of-a-kind 4-of-a-kind",
        Kind.SET: "set sets group book trips triple pair three-of-a-kind 3-of-a-kind",
        Kind.GROUP: "run runs sequence straight meld melds deadwood loose unmatched",
        Kind.OF: "of in",
        Kind.TO: "to through thru",
        Kind.AND: "and plus with",
        Kind.ARTICLE: "the all an from",
    },
    "es": {
        Kind.RANK: "as uno, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez,"
        " jota sota valet J, reina dama Q, rey K",
        Kind.RANKS: "ases, doses, treses, cuatros, cincos, seises, sietes, ochos, nueves, dieces,"
        " jotas sotas valets, reinas damas, reyes",
        Kind.SUIT: "tréboles trébol T, diamantes diamante rombos rombo D, corazones corazón C,"
        " picas pica espadas espada P",
        Kind.FOUR: "póquer póker cuarteto",
        Kind.SET: "grupo grupos trío tríos terna tercia pierna par pareja",
        Kind.GROUP: "escalera escaleras secuencia corrida combinación combinaciones suelta sueltas",
        Kind.OF: "de en",
        Kind.TO: "al hasta",
        Kind.AND: "y más con",
        Kind.ARTICLE: "el la los las un una del desde carta cartas",
    },
    "fr": {
        Kind.RANK: "as, deux, trois, quatre, cinq, six, sept, huit, neuf, dix,"
        " valet V, dame reine D, roi R",
        # The other French ranks do not change in the plural.
        Kind.RANKS: ",,,,,,,,,, valets, dames reines, rois",
        Kind.SUIT: "trèfle trèfles T, carreau carreaux K Ca, cœur cœurs C Co, pique piques P",
        Kind.FOUR: "carré",
        Kind.SET: "brelan brelans groupe paire",
        Kind.GROUP: "suite suites séquence tierce quarte quinte combinaison combinaisons"
        " bois mort isolée isolées",
        Kind.OF: "de d' en",
        Kind.TO: "à au",
        Kind.AND: "et plus avec",
        Kind.ARTICLE: "le la les l un une du jusqu carte cartes",
    },
    "de": {
        Kind.RANK: "Ass As Eins, Zwei Zweier 2er, Drei Dreier 3er, Vier Vierer 4er,"
        " Fünf Fuenf Fünfer Fuenfer 5er, Sechs Sechser 6er, Sieben Siebener Siebner 7er,"
        " Acht Achter 8er, Neun Neuner 9er, Zehn Zehner 10er,"
        " Bube Bub Bauer Junge B, Dame D, König Koenig K",
        Kind.RANKS: "Asse, Zweien, Dreien, Vieren, Fünfen Fuenfen, Sechsen, Siebenen, Achten,"
        " Neunen, Zehnen, Buben Bauern Jungen, Damen, Könige Koenige",
        Kind.SUIT: "Kreuz Treff Kr, Karo, Herz H, Pik Schippe Schippen P",
        Kind.FOUR: "Vierling Quartett",
        Kind.SET: "Satz Sätze Drilling Paar",
        Kind.GROUP: "Folge Folgen Reihe Sequenz Straße Kombination Kombinationen Deadwood Rest",
        Kind.OF: "in von",
        Kind.TO: "bis",
        Kind.AND: "und plus mit",
        Kind.ARTICLE: "der die das den alle ein eine einen vom zum zur aus",
    },
}

# What people type in a box that has no cards. No language uses another's for anything else.
NO_CARDS = (
    "none, nothing, nil, empty, no, no cards, none yet, nothing yet, n/a, 0,"
    " ninguna, ninguno, ninguna carta, nada, vacío, vacía, sin cartas,"
    " aucune, aucun, aucune carte, rien, vide, pas de cartes,"
    " keine, keine Karten, nichts, leer"
)

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
BREAKS = "\n\r;:=|()[]{}*>•◦▪‣●○■\u3002"
COMMAS = f"{DASHES},./+&·\u3001"
_SEPARATORS = re.escape(f"{BREAKS}{COMMAS}_!'\"«»") + r"\s\u2016-\u2027"
WORD = re.compile(
    rf"(?:three|four|[34])[ -]of[ -]a[ -]kind\b | d'(?=as\b) | [^{_SEPARATORS}]+(?:'s\b)?",
    re.VERBOSE | re.IGNORECASE,
)
# "11" and "12" may number a picture card, so beside another figure a 1 is an ace only in "123".
_UNCLEAR_ONE = re.compile(r"1[13-9]|12(?!3)|[2-9]1(?!0)|101(?!0)")


class Meaning(NamedTuple):
    kind: Kind
    value: int


class Vocabulary(dict[str, Meaning]):
    """The meaning of each folded word."""

    @cached_property
    def parts(self) -> re.Pattern[str]:
        """What a word such as "7h8h" may be made of. The longest part that fits is taken."""
        kinds = (Kind.RANK, Kind.SUIT, Kind.OF, Kind.FOUR)
        words = sorted((word for word in self if self[word].kind in kinds), key=len, reverse=True)
        return re.compile("|".join(map(re.escape, words)))


def fold(word: str) -> str:
    # Without its accent, the French word for "to" would be read as an ace.
    if word.casefold() == "à":
        return "à"
    letters = unicodedata.normalize("NFD", word.casefold().replace("œ", "oe").replace(" ", "-"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache
def vocabulary(*languages: str) -> Vocabulary:
    """Where the languages disagree about a word, the last of them decides."""
    return Vocabulary(
        (fold(spelling), Meaning(kind, value))
        for table in (_SIGNS, *(TABLES[language] for language in languages))
        for kind, entries in table.items()
        for value, spellings in enumerate(entries.split(","))
        for spelling in spellings.split()
    )


@lru_cache
def mixtures(language: str) -> list[Vocabulary]:
    """A language together with English, once for each way to read the letters that they share."""
    own, english = vocabulary(language), vocabulary("en")
    disputed = [word for word in own if own[word] != english.get(word, own[word])]
    choices = product(*((own[word], english[word]) for word in disputed))
    return [Vocabulary(english | own | dict(zip(disputed, each, strict=True))) for each in choices]


def meanings_of(word: str, vocabulary: Vocabulary) -> list[Meaning]:
    """What a word is made of, or nothing if any part of it is not about cards."""
    folded = fold(word)
    if folded in vocabulary:
        return [vocabulary[folded]]
    parts = vocabulary.parts.findall(folded)
    if "".join(parts) != folded or _UNCLEAR_ONE.search(folded):
        return []
    meanings = [vocabulary[part] for part in parts]
    shape = "".join(meaning.kind for meaning in meanings).replace("RoS", "RS")
    # "Hat" and "ask" are made of card letters. With a vowel in it, a word must therefore be whole
    # cards, or have its ranks in capitals.
    is_ordinary = word.isalpha() and "a" in parts and not re.fullmatch("(RS|SR)+", shape)
    small = [vocabulary.get(letter) for letter in word if letter.islower()]
    if Kind.OF in shape or (is_ordinary and any(each and each.kind is Kind.RANK for each in small)):
        return []
    return meanings
