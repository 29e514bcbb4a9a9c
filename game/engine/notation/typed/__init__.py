"""Reads cards as people type and paste them. docs/features.md lists the accepted forms.

A text passes through `tokens`, `shorthand` and `grammar`, once for each language that `readings`
tries. The words of the languages are in `words`.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.engine.cards import Card, Cards, first_repeated
from game.engine.melds import is_meld
from game.engine.notation.typed.grammar import Reading
from game.engine.notation.typed.readings import Reader as Reader
from game.engine.notation.typed.tokens import Problem as Problem
from game.engine.notation.typed.tokens import UnreadableCardsError as UnreadableCardsError
from game.engine.notation.typed.words import NEUTRAL_SPELLINGS, Kind, normalise
from game.engine.refusals import Reason, Refusal, RefusedError
from game.engine.rules import HAND_SIZE

_INNERMOST_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_NO_CARDS = Cards()


class TypedHand(NamedTuple):
    cards: Cards
    melds: tuple[Cards, ...] = ()
    """The melds that the player put in brackets."""


def read_cards(text: str, reader: Reader | str = "en", also_held: Cards = _NO_CARDS) -> Cards:
    """Return the cards in a text. Raises UnreadableCardsError, or RefusedError for a repeated card.

    `reader` is the form's `Reader`, or a language code. `also_held` is the rest of the hand, such
    as cards that were tapped, which can settle which of two readings is meant.

    >>> read_cards("7-9h; ♠10, ten of Clubs, four 2s, K♦")
    parse_cards('2C TC 2D KD 2H 7H 8H 9H 2S TS')
    """
    return _distinct_cards(_read(text, reader, also_held))


def read_in_order(text: str, reader: Reader | str = "en") -> list[Card]:
    """Like `read_cards`, but keeps the order of the cards and allows repeats."""
    return [card for card, _ in _read(text, reader, _NO_CARDS)]


def read_hand(text: str, reader: Reader | str = "en", also_held: Cards = _NO_CARDS) -> TypedHand:
    """Like `read_cards`, but brackets mark melds. If every meld has them, the deadwood may too."""
    reading = _read(text, reader, also_held)
    cards = _distinct_cards(reading)
    brackets = {
        Cards.of(card for card, rank in reading if rank.word.start() in range(*pair.span())): pair
        for pair in _INNERMOST_BRACKETS.finditer(normalise(text))
    }
    non_melds = [group for group in brackets if 3 <= len(group) < HAND_SIZE and not is_meld(group)]
    if len(non_melds) > 1 or (non_melds and cards - Cards.of(brackets)):
        raise UnreadableCardsError(Problem.NOT_A_MELD, brackets[non_melds[0]][0])
    return TypedHand(cards, tuple(filter(is_meld, brackets)))


def write_hand(cards: Cards, melds: Iterable[Cards] = ()) -> str:
    """Return text that `read_hand` reads back as the same hand in every language.

    >>> from game.engine import parse_cards
    >>> write_hand(parse_cards("8H 9H TH KS"), [parse_cards("8H 9H TH")])
    '(8♥ 9♥ 10♥) K♠'
    """
    melds = list(melds)
    bracketed = [f"({write_hand(meld)})" for meld in melds]
    ranks, suits = NEUTRAL_SPELLINGS[Kind.RANK], NEUTRAL_SPELLINGS[Kind.SUIT]
    others = [ranks[card.rank] + suits[card.suit] for card in cards - Cards.of(melds)]
    return " ".join(bracketed + others)


def _read(text: str, reader: Reader | str, also_held: Cards) -> Reading:
    return (Reader(reader) if isinstance(reader, str) else reader).read(text, also_held)


def _distinct_cards(reading: Reading) -> Cards:
    if repeated := first_repeated(card for card, _ in reading):
        raise RefusedError(Refusal(Reason.REPEATED, repeated))
    return Cards.of(card for card, _ in reading)
