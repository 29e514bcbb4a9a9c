"""Seats, moves, and the text form of a move."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from game.engine.cards import Card, parse_card


class Seat(IntEnum):
    """One of the two players, for a whole game. It indexes pairs, such as the two scores."""

    SOUTH = 0
    NORTH = 1

    @property
    def other(self) -> Seat:
        return Seat.NORTH if self is Seat.SOUTH else Seat.SOUTH


class Action(StrEnum):
    PASS = "pass"
    TAKE = "take"  # Pick up the top card of the discard pile.
    DRAW = "draw"  # Pick up the top card of the stock.
    DISCARD = "discard"
    KNOCK = "knock"

    @property
    def picks_up_a_card(self) -> bool:
        return self in (Action.TAKE, Action.DRAW)

    @property
    def throws_a_card(self) -> bool:
        return self in (Action.DISCARD, Action.KNOCK)


@dataclass(frozen=True, slots=True)
class Move:
    action: Action
    card: Card | None = None

    def __str__(self) -> str:
        return f"{self.action} {self.card}" if self.card else str(self.action)


PASS, TAKE, DRAW = Move(Action.PASS), Move(Action.TAKE), Move(Action.DRAW)
BIG_GIN = Move(Action.KNOCK)  # All eleven cards are melded, so this knock has no discard.


@dataclass(frozen=True, slots=True)
class Step:
    """A move in a hand's history. A take records its card, but a draw from the stock does not."""

    seat: Seat
    action: Action
    card: Card | None

    @property
    def move(self) -> Move:
        return Move(self.action, self.card if self.action.throws_a_card else None)


def parse_move(text: str) -> Move:
    """The inverse of `str(move)`.

    >>> parse_move("discard KD")
    Move(action=<Action.DISCARD: 'discard'>, card=parse_card('KD'))
    """
    action, _, card = text.strip().lower().partition(" ")
    if action not in list(Action):
        raise ValueError(f"{text[:20]!r} is not a move.")
    return Move(Action(action), parse_card(card) if card else None)
