"""Reads cards as people type and paste them. docs/features.md describes what is read."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.engine.cards import RANKS, Card, Cards, first_repeated
from game.engine.melds import is_meld
from game.engine.notation.typed.problems import Problem as Problem
from game.engine.notation.typed.problems import TypedError as TypedError
from game.engine.notation.typed.readings import Reader as Reader
from game.engine.notation.typed.readings import Reading
from game.engine.notation.typed.tokens import plain
from game.engine.refusals import Reason, Refusal, RefusedError
from game.engine.rules import HAND_SIZE

_INNERMOST_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_NO_CARDS = Cards()


class TypedHand(NamedTuple):
    cards: Cards
    melds: tuple[Cards, ...] = ()
    """The melds that were in brackets."""


def read_cards(text: str, reader: Reader | str = "en", also_held: Cards = _NO_CARDS) -> Cards:
    """Raises TypedError, or RefusedError for a repeated card. Brackets mean nothing here.

    Give the `reader` of the text's form, or only a language. The cards that the hand `also_held`
    can settle which of two readings is meant.

    >>> read_cards("7-9h; ♠10, ten of Clubs, four 2s, K♦")
    parse_cards('2C TC 2D KD 2H 7H 8H 9H 2S TS')
    """
    return _each_once(each.card for each in _reading(text, reader, also_held))


def read_in_order(text: str, reader: Reader | str = "en") -> list[Card]:
    """Like `read_cards`, but the order is kept, and a card may come twice."""
    return [each.card for each in _reading(text, reader, _NO_CARDS)]


def read_hand(text: str, reader: Reader | str = "en", also_held: Cards = _NO_CARDS) -> TypedHand:
    """Like `read_cards`, but brackets mark melds. One pair may hold the deadwood instead."""
    placed = _reading(text, reader, also_held)
    cards = _each_once(each.card for each in placed)
    brackets = {
        Cards.of(each.card for each in placed if pair.start() < each.place < pair.end()): pair[0]
        for pair in _INNERMOST_BRACKETS.finditer(plain(text))
    }
    others = [group for group in brackets if 3 <= len(group) < HAND_SIZE and not is_meld(group)]
    if len(others) > 1 or (others and cards - Cards.of(brackets)):
        raise TypedError(Problem.NOT_A_MELD, brackets[others[0]])
    return TypedHand(cards, tuple(filter(is_meld, brackets)))


def write_hand(cards: Cards, melds: Iterable[Cards] = ()) -> str:
    """Text that `read_hand` reads back alike in every language.

    >>> from game.engine import parse_cards
    >>> write_hand(parse_cards("8H 9H TH KS"), [parse_cards("8H 9H TH")])
    '(8♥ 9♥ 10♥) K♠'
    """
    melds = list(melds)
    bracketed = [f"({' '.join(map(_write_card, meld))})" for meld in melds]
    return " ".join([*bracketed, *map(_write_card, cards - Cards.of(melds))])


def _reading(text: str, reader: Reader | str, also_held: Cards) -> Reading:
    return (Reader(reader) if isinstance(reader, str) else reader).only_reading(text, also_held)


def _write_card(card: Card) -> str:
    return RANKS[card.rank].replace("T", "10") + "♣♦♥♠"[card.suit]


def _each_once(cards: Iterable[Card]) -> Cards:
    in_order = list(cards)
    if repeated := first_repeated(in_order):
        raise RefusedError(Refusal(Reason.REPEATED, repeated))
    return Cards.of(in_order)
