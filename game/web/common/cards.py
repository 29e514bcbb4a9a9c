"""The translated names of cards and melds, and the HTML that draws a card.

Each rank has a phrase of its own, because in some languages the ranks differ in gender.
"""

from collections.abc import Iterable
from functools import lru_cache

from babel.lists import format_list
from django.templatetags.static import static
from django.utils.translation import get_language, gettext_noop, to_locale
from django.utils.translation import gettext as _
from markupsafe import Markup

from game.engine.cards import DECK, SUITS, Card, Cards
from game.engine.melds import is_set

# The same HTML serves the classic deck and the jumbo deck, and cards.css chooses between them.
# It is not a template macro, so that it can be cached: every move draws a dozen cards.
_CARD_HTML = Markup(
    '<span class="card {suit}" role="img" aria-label="{name}" data-rank="{rank}"><b>{rank}</b>'
    '<svg viewBox="-100 -140 200 280"><use class="face" href="{deck}#{card}"/>'
    '<use class="upper" href="#{suit}"/><use class="lower" href="#{suit}"/></svg></span>'
)
_SUIT_NAMES = (
    gettext_noop("clubs"),
    gettext_noop("diamonds"),
    gettext_noop("hearts"),
    gettext_noop("spades"),
)


def _by_rank(ace: str, number: str, jack: str, queen: str, king: str) -> tuple[str, ...]:
    """Return a phrase for each of the thirteen ranks. Ranks 2 to 10 share the phrase `number`."""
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
_CORNER_RANKS = _by_rank(
    gettext_noop("A"), "%(number)s", gettext_noop("J"), gettext_noop("Q"), gettext_noop("K")
)


def card_name(card: Card) -> str:
    """Return the card's name with no article, as on a label: "7 of hearts"."""
    return _phrase(_LABELS, card)


def the_card(card: Card) -> str:
    """Return the card's name as the object of a verb: "the 7 of hearts"."""
    return _phrase(_OBJECTS, card)


def the_subject(card: Card) -> str:
    """Return the card's name as the start of a sentence: "The 7 of hearts"."""
    return _phrase(_SUBJECTS, card)


def the_rank(card: Card, is_subject: bool = False) -> str:
    """Return the card's name without its suit: "the 7", or "The 7" to start a sentence."""
    return _phrase(_RANK_SUBJECTS if is_subject else _RANK_OBJECTS, card)


def the_cards(cards: Iterable[Card]) -> str:
    """Return the cards' names as the object of a verb, joined by commas and "and"."""
    language = get_language() or "en"
    # The site's English is British, which puts no comma before "and".
    locale = "en_GB" if language == "en" else to_locale(language)
    return format_list([the_card(card) for card in cards], locale=locale)


def suit_name(suit: int) -> str:
    return _(_SUIT_NAMES[suit])


def corner_rank(card: Card) -> str:
    """Return the rank as it is printed in the card's corner, such as "7" or "Q"."""
    return _phrase(_CORNER_RANKS, card)


def meld_name(meld: Cards) -> str:
    if is_set(meld):
        return _phrase(_SETS, min(meld))
    return _("Run, %(lowest)s to %(highest)s of %(suit)s") % _run_placeholders(meld)


def your_combination(cards: Cards) -> str:
    """Return a name for two cards as the object of a verb: "your 7s", "your 7 and 8 of hearts"."""
    lowest, highest = cards
    if lowest.rank == highest.rank:
        return _phrase(_PAIRS, lowest)
    # Translators: two cards towards a run, as the object of "keep" or "split".
    return _("your %(lowest)s and %(highest)s of %(suit)s") % _run_placeholders(cards)


def card_face(card: Card) -> Markup:
    return card_faces(get_language())[card.index]


@lru_cache
def card_faces(language: str) -> list[Markup]:
    """Return the HTML of all 52 cards, by `Card.index`. `language` must be the active language."""
    return [
        _CARD_HTML.format(
            card=card,
            suit=SUITS[card.suit],
            name=card_name(card),
            rank=corner_rank(card),
            deck=static("deck.svg"),
        )
        for card in DECK
    ]


def _run_placeholders(run: Cards) -> dict[str, str]:
    return {
        "lowest": _phrase(_RANKS, min(run)),
        "highest": _phrase(_RANKS, max(run)),
        "suit": suit_name(min(run).suit),
    }


def _phrase(phrases_by_rank: tuple[str, ...], card: Card) -> str:
    """Return the phrase for the card's rank, translated and with its number and suit filled in."""
    return _phrases_for_deck(phrases_by_rank, get_language())[card.index]


@lru_cache
def _phrases_for_deck(phrases_by_rank: tuple[str, ...], language: str | None) -> list[str]:
    """Translate the phrase of each of the 52 cards. `language` is there only as a cache key."""
    return [
        _(phrases_by_rank[card.rank]) % {"number": card.points, "suit": suit_name(card.suit)}
        for card in DECK
    ]
