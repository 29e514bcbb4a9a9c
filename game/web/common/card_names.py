"""The names of cards and melds. Each rank has its own phrase, since its gender may differ."""

from collections.abc import Iterable
from functools import lru_cache

from babel.lists import format_list
from django.utils.translation import get_language, gettext_noop, to_locale
from django.utils.translation import gettext as _

from game.engine.cards import DECK, Card, Cards
from game.engine.melds import is_set

_SUITS = (
    gettext_noop("clubs"),
    gettext_noop("diamonds"),
    gettext_noop("hearts"),
    gettext_noop("spades"),
)


def _by_rank(ace: str, number: str, jack: str, queen: str, king: str) -> tuple[str, ...]:
    return ace, *[number] * 9, jack, queen, king


_RANKS = _by_rank(
    gettext_noop("ace"),
    "%(number)s",
    gettext_noop("jack"),
    gettext_noop("queen"),
    gettext_noop("king"),
)
_LABELS = _by_rank(
    gettext_noop("ace of %(suit)s"),
    gettext_noop("%(number)s of %(suit)s"),
    gettext_noop("jack of %(suit)s"),
    gettext_noop("queen of %(suit)s"),
    gettext_noop("king of %(suit)s"),
)
_OBJECTS = _by_rank(
    # Translators: these five are the object of a verb, as in "You took the ace of spades."
    gettext_noop("the ace of %(suit)s"),
    gettext_noop("the %(number)s of %(suit)s"),
    gettext_noop("the jack of %(suit)s"),
    gettext_noop("the queen of %(suit)s"),
    gettext_noop("the king of %(suit)s"),
)
_SUBJECTS = _by_rank(
    # Translators: these five begin a sentence, as in "The ace of spades is in both hands."
    gettext_noop("The ace of %(suit)s"),
    gettext_noop("The %(number)s of %(suit)s"),
    gettext_noop("The jack of %(suit)s"),
    gettext_noop("The queen of %(suit)s"),
    gettext_noop("The king of %(suit)s"),
)
_RANK_OBJECTS = _by_rank(
    # Translators: these five are the object of a verb, for a card whose suit was just named.
    gettext_noop("the ace"),
    gettext_noop("the %(number)s"),
    gettext_noop("the jack"),
    gettext_noop("the queen"),
    gettext_noop("the king"),
)
_RANK_SUBJECTS = _by_rank(
    # Translators: these five begin a sentence, as in "The queen counts more."
    gettext_noop("The ace"),
    gettext_noop("The %(number)s"),
    gettext_noop("The jack"),
    gettext_noop("The queen"),
    gettext_noop("The king"),
)
_SETS = _by_rank(
    gettext_noop("Set of aces"),
    gettext_noop("Set of %(number)ss"),
    gettext_noop("Set of jacks"),
    gettext_noop("Set of queens"),
    gettext_noop("Set of kings"),
)
_PAIRS = _by_rank(
    # Translators: these five are two cards of a rank, as the object of "keep" or "split".
    gettext_noop("your aces"),
    gettext_noop("your %(number)ss"),
    gettext_noop("your jacks"),
    gettext_noop("your queens"),
    gettext_noop("your kings"),
)
# Translators: these are the letters in the corners of an ace, a jack, a queen and a king.
_CORNERS = _by_rank(
    gettext_noop("A"), "%(number)s", gettext_noop("J"), gettext_noop("Q"), gettext_noop("K")
)


def card_name(card: Card) -> str:
    """The card alone, as on a label: "7 of hearts"."""
    return _named(_LABELS, card)


def the_card(card: Card) -> str:
    """The card as the object of a verb: "the 7 of hearts"."""
    return _named(_OBJECTS, card)


def the_subject(card: Card) -> str:
    """The card at the start of a sentence: "The 7 of hearts"."""
    return _named(_SUBJECTS, card)


def the_rank(card: Card, is_subject: bool = False) -> str:
    """A card that has just been named in full: "the 7", or "The 7" to start a sentence."""
    return _named(_RANK_SUBJECTS if is_subject else _RANK_OBJECTS, card)


def the_cards(cards: Iterable[Card], either: bool = False) -> str:
    """A list of cards as the object of a verb, joined by "and" or, if `either`, by "or"."""
    names = [the_card(card) for card in cards]
    return format_list(names, "or" if either else "standard", locale=_list_locale())


def suit_name(suit: int) -> str:
    return _(_SUITS[suit])


def printed_on(card: Card) -> tuple[str, str]:
    """The card's name, and the rank as it is printed in the corner."""
    language, index = get_language(), card.index
    return _for_the_deck(_LABELS, language)[index], _for_the_deck(_CORNERS, language)[index]


def meld_name(meld: Cards) -> str:
    lowest, highest = min(meld), max(meld)
    if is_set(meld):
        return _named(_SETS, lowest)
    return _("Run, %(lowest)s to %(highest)s of %(suit)s") % _ends(lowest, highest)


def your_combination(cards: Cards) -> str:
    """Two cards as the object of a verb: "your 7s", or "your 7 and 8 of hearts"."""
    lowest, highest = cards
    if lowest.rank == highest.rank:
        return _named(_PAIRS, lowest)
    # Translators: two cards towards a run, as the object of "keep" or "split".
    return _("your %(lowest)s and %(highest)s of %(suit)s") % _ends(lowest, highest)


def _ends(lowest: Card, highest: Card) -> dict[str, str]:
    ranks = {"lowest": _named(_RANKS, lowest), "highest": _named(_RANKS, highest)}
    return ranks | {"suit": _(_SUITS[lowest.suit])}


def _named(phrases: tuple[str, ...], card: Card) -> str:
    return _for_the_deck(phrases, get_language())[card.index]


@lru_cache
def _for_the_deck(phrases: tuple[str, ...], language: str | None) -> list[str]:
    """A move names some thirty cards, so the names are cached for the language now in force."""
    return [
        _(phrases[card.rank]) % {"number": card.points, "suit": _(_SUITS[card.suit])}
        for card in DECK
    ]


def _list_locale() -> str:
    # The site's English is British, which puts no comma before "and".
    language = get_language() or "en"
    return "en_GB" if language == "en" else to_locale(language)
