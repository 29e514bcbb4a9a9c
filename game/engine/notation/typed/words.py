"""The words for cards in each language. All but the English ones are model-translated."""

import re
import unicodedata
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple


class Kind(StrEnum):
    """A kind of word. The values join into strings for matching: "RS" is a rank, then a suit."""

    RANK = "R"
    PLURAL = "P"
    SUIT = "S"
    FOUR_OF_A_KIND = "4"
    SET = "3"
    GROUP = "g"
    """A name for part of a hand other than a set, such as "run" or "deadwood"."""
    OF = "o"
    TO = "-"
    AND = "a"
    ARTICLE = "t"


# In these tables, commas separate the ranks from ace to king, or the suits from clubs to spades,
# and spaces separate the spellings of each. Case and accents are ignored.
_SYMBOLS = {
    Kind.RANK: "A 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 \N{KEYCAP TEN}",
    Kind.SUIT: "♣ ♧, ♦ ♢, ♥ ♡ ❤, ♠ ♤",
    Kind.FOUR_OF_A_KIND: "4x 4\N{MULTIPLICATION SIGN}",
}
TABLES = {
    "en": {
        Kind.RANK: "ace one, two deuce, three trey, four, five, six, seven, eight, nine, ten T,"
        " jack knave J, queen Q, king K",
        Kind.PLURAL: "aces A's, twos deuces 2's, threes treys 3's, fours 4's, fives 5's,"
        " sixes 6's, sevens 7's, eights 8's, nines 9's, tens 10's,"
        " jacks knaves J's, queens Q's, kings K's",
        Kind.SUIT: "clubs club C, diamonds diamond D, hearts heart H, spades spade S",
        Kind.FOUR_OF_A_KIND: "quad quads four-of-a-kind 4-of-a-kind",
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
        Kind.PLURAL: "ases, doses, treses, cuatros, cincos, seises, sietes, ochos, nueves, dieces,"
        " jotas sotas valets, reinas damas, reyes",
        Kind.SUIT: "tréboles trébol T, diamantes diamante rombos rombo D, corazones corazón C,"
        " picas pica espadas espada P",
        Kind.FOUR_OF_A_KIND: "póquer póker cuarteto",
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
        Kind.PLURAL: ",,,,,,,,,, valets, dames reines, rois",
        Kind.SUIT: "trèfle trèfles T, carreau carreaux K Ca, cœur cœurs C Co, pique piques P",
        Kind.FOUR_OF_A_KIND: "carré",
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
        Kind.PLURAL: "Asse, Zweien, Dreien, Vieren, Fünfen Fuenfen, Sechsen, Siebenen, Achten,"
        " Neunen, Zehnen, Buben Bauern Jungen, Damen, Könige Koenige",
        Kind.SUIT: "Kreuz Treff Kr, Karo, Herz H, Pik Schippe Schippen P",
        Kind.FOUR_OF_A_KIND: "Vierling Quartett",
        Kind.SET: "Satz Sätze Drilling Paar",
        Kind.GROUP: "Folge Folgen Reihe Sequenz Straße Kombination Kombinationen Deadwood Rest",
        Kind.OF: "in von",
        Kind.TO: "bis",
        Kind.AND: "und plus mit",
        Kind.ARTICLE: "der die das den alle ein eine einen vom zum zur aus",
    },
}
# How ranks and suits are written back, so that every language reads them in the same way.
NEUTRAL_SPELLINGS = {
    Kind.RANK: [*"A23456789", "10", *"JQK"],
    Kind.SUIT: [*"♣♦♥♠"],
    Kind.FOUR_OF_A_KIND: ["4x"],
}
# What people type to say that there are no cards. One list serves every language, because none
# of these phrases means anything else in another.
NO_CARDS = (
    "none, nothing, nil, empty, no, no cards, none yet, nothing yet, n/a, 0,"
    " ninguna, ninguno, ninguna carta, nada, vacío, vacía, sin cartas,"
    " aucune, aucun, aucune carte, rien, vide, pas de cartes,"
    " keine, keine Karten, nichts, leer"
)

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
STRONG_SEPARATORS = "\n\r;:=|()[]{}*>•◦▪‣●○■\u3002"
WEAK_SEPARATORS = f"{DASHES},./+&·\u3001"
_SEPARATORS = re.escape(f"{STRONG_SEPARATORS}{WEAK_SEPARATORS}_!'\"«»") + r"\s\u2016-\u2027"
WORD = re.compile(
    rf"(?:three|four|[34])[ -]of[ -]a[ -]kind\b | d'(?=as\b) | [^{_SEPARATORS}]+(?:'s\b)?",
    re.VERBOSE | re.IGNORECASE,
)
# "11" and "12" may mean a jack and a queen, so next to another digit a 1 is an ace only in "123".
_AMBIGUOUS_ONE = re.compile(r"1[13-9]|12(?!3)|[2-9]1(?!0)|101(?!0)")
# Unicode has a picture of each playing card, in one row for each suit. Its knights are skipped.
_CARD_PICTURES = {
    0x1F0A1 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("♠♥♦♣")
    for column, rank in enumerate([*"A23456789", "10", "J", "", "Q", "K"])
    if rank
}


class Meaning(NamedTuple):
    kind: Kind
    value: int
    """Which rank or suit it is, numbered from 0 as in `Card`."""


class Vocabulary(dict[str, Meaning]):
    """Maps each known word, in lower case and without accents, to its meaning."""

    @cached_property
    def _part_pattern(self) -> re.Pattern[str]:
        """Matches the longest known word that can be part of a compound such as "7h8h"."""
        kinds = (Kind.RANK, Kind.SUIT, Kind.OF, Kind.FOUR_OF_A_KIND)
        words = sorted((word for word in self if self[word].kind in kinds), key=len, reverse=True)
        return re.compile("|".join(map(re.escape, words)))

    def meanings_of(self, word: str) -> list[Meaning]:
        """Return the meaning of each part of a word, or an empty list if any part is unknown."""
        folded = fold(word)
        if folded in self:
            return [self[folded]]
        parts = self._part_pattern.findall(folded)
        meanings = [self[part] for part in parts]
        # Inside a word, "of" is allowed only between a rank and a suit, as in "sevenofhearts".
        kinds = "".join(meaning.kind for meaning in meanings).replace("RoS", "RS")
        if "".join(parts) != folded or Kind.OF in kinds or _AMBIGUOUS_ONE.search(folded):
            return []
        # Ordinary words such as "hat" and "ask" consist of card letters. So a word with an "a" must
        # either pair each rank with a suit, as "ahkd" does, or have its ranks in capitals.
        if word.isalpha() and "a" in parts and not re.fullmatch("(RS|SR)+", kinds):
            lower_case = [self[letter].kind for letter in word if letter in self]
            return [] if Kind.RANK in lower_case else meanings
        return meanings

    def kinds_of(self, word: str) -> set[Kind]:
        return {meaning.kind for meaning in self.meanings_of(word)}


def normalise(text: str) -> str:
    """Return the text without full-width forms, card pictures, invisible marks or double spaces."""
    text = unicodedata.normalize("NFKC", text).translate(_CARD_PICTURES | {0x2019: "'"})
    text = "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Me", "Mn"))
    return re.sub(r"[^\S\r\n]+", " ", text)


def fold(word: str) -> str:
    """Return a word in lower case and without accents, as it is looked up in a vocabulary."""
    # Without its accent, the French word for "to" would be read as an ace.
    if word.casefold() == "à":
        return "à"
    letters = unicodedata.normalize("NFD", word.casefold().replace("œ", "oe").replace(" ", "-"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache
def vocabulary_of(*languages: str) -> Vocabulary:
    """Return the words of all these languages. Where two disagree, the later one wins."""
    return Vocabulary(
        (fold(spelling), Meaning(kind, value))
        for table in (_SYMBOLS, *(TABLES[language] for language in languages))
        for kind, entries in table.items()
        for value, spellings in enumerate(entries.split(","))
        for spelling in spellings.split()
    )


@lru_cache
def mixtures_with_english(language: str) -> list[Vocabulary]:
    """Return a combined vocabulary for each way to read the letters, such as C, that conflict."""
    own, english = vocabulary_of(language), vocabulary_of("en")
    conflicts = [word for word in own if own[word] != english.get(word, own[word])]
    choices = product(*([(word, own[word]), (word, english[word])] for word in conflicts))
    return [Vocabulary(english | own | dict(choice)) for choice in choices]
