"""Positions as arrays, and the adapter that lets a batch player play a real hand."""

from __future__ import annotations

from functools import reduce
from math import ceil
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from game.engine.cards import DECK, Card, Cards
from game.engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, Move
from game.engine.position import Position, objection
from game.engine.public import Phase
from game.engine.rules import STANDARD
from game.opponent.batch.masks import EVERY_CARD, Bools, Ints
from game.opponent.habits import plain_move

PERSON = "person"
# Whom a seat can be told that it faces. None stands for the mixed field of training.
OPPONENTS = None, "gentle", "steady", "sharp", "expert", PERSON
MIXED_FIELD = OPPONENTS.index(None)
LEVELS_THAT_ALWAYS_KNOCK = "gentle", "steady"
# The highest bonus that training sees.
MOST_BONUS = 100
# A program may name any number in its rules, and this keeps it within an integer of an array.
LARGEST_RULE = 1_000_000
# A trail packs a seat's latest throws into one integer: six bits each, with the last one lowest.
TRAIL_LENGTH = 10
_Trail = TypeVar("_Trail", int, Ints)


class Knowledge(NamedTuple):
    """What seats know, one entry a seat. Fields are masks unless they count something."""

    held: Ints
    pile: Ints
    top: Ints
    """The card that may be taken, or that has just been."""
    drawn: Ints
    """The card that has just been drawn from the stock."""
    shown: Ints
    """Own cards that the other side saw taken."""
    they_hold: Ints
    they_declined: Ints
    they_threw: Ints
    they_threw_without_drawing: Ints
    they_took_last_turn: Ints
    their_trail: Ints
    own_trail: Ints
    turns: Ints
    """Own discards so far."""
    stock: Ints
    is_offer: Ints
    need: Ints
    """Points to go; 1 in a game of one hand."""
    they_need: Ints
    knock_limit: Ints
    gin_bonus: Ints
    undercut_bonus: Ints
    against: Ints
    """The other side's place in `OPPONENTS`."""
    is_one_hand: Ints

    @property
    def unseen(self) -> Ints:
        return EVERY_CARD & ~(self.held | self.pile | self.they_hold)

    @property
    def faces_level(self) -> Bools:
        """Adds an axis: whether the seat is known to face each opponent."""
        faces: Bools = self.against[:, None] == np.arange(MIXED_FIELD + 1, len(OPPONENTS))
        return faces

    def select(self, which: Ints | Bools | slice) -> Knowledge:
        return Knowledge(*(field[which] for field in self))

    def within_training(self) -> Knowledge:
        """A network is told no higher limit or bonus than it has met."""
        return self._replace(
            knock_limit=np.minimum(self.knock_limit, STANDARD.knock_limit),
            gin_bonus=np.minimum(self.gin_bonus, MOST_BONUS),
            undercut_bonus=np.minimum(self.undercut_bonus, MOST_BONUS),
        )

    def before_pick_up(self) -> Knowledge:
        """The seats as their turns began, whether or not they have drawn or taken since."""
        return self._replace(
            held=self.held & ~(self.top | self.drawn),
            pile=self.pile | self.top,
            shown=self.shown & ~self.top,
            stock=self.stock + (self.drawn != 0),
            **dict.fromkeys(("top", "drawn", "is_offer"), np.zeros_like(self.top)),
        )

    def after_take(self) -> Knowledge:
        return self._replace(
            held=self.held | self.top,
            pile=self.pile & ~self.top,
            shown=self.shown | self.top,
            is_offer=np.zeros_like(self.is_offer),
        )


class BatchPlayer(Protocol):
    def takes(self, seats: Knowledge) -> Bools:
        """Whether each seat takes `top`."""

    def throws(self, seats: Knowledge) -> tuple[Ints, Bools]:
        """The index of the card that each seat throws, and whether it knocks."""


def extend_trail(trail: _Trail, card: _Trail) -> _Trail:
    return (trail & (1 << 6 * (TRAIL_LENGTH - 1)) - 1) << 6 | card + 1


def cards_of_trail(trails: Ints) -> Ints:
    """Adds an axis: the index of each card, the latest first, and -1 where there is none."""
    return (trails[:, None] >> 6 * np.arange(TRAIL_LENGTH) & 63) - 1


def knowledge_of(*positions: Position, against: str | None = None) -> Knowledge:
    rows = [_fields(position, OPPONENTS.index(against)) for position in positions]
    return Knowledge(*np.array(rows, np.int64).T.copy())


def _trail(discards: tuple[Card, ...]) -> int:
    return reduce(extend_trail, [card.index for card in discards], 0)


def _fields(position: Position, against: int) -> tuple[int, ...]:
    public, me = position.public, position.seat
    mine, theirs = public.clues_about(me), public.clues_about(me.other)
    may_take = public.phase is not Phase.DISCARD and not public.both_passed
    top = public.pile[-1] if may_take else public.just_taken
    # In a doubled hand, half the points go as far.
    need, they_need = (
        max(1, ceil((public.rules.target - public.score[seat]) / public.multiplier))
        for seat in (me, me.other)
    )
    return (
        position.held.mask,
        Cards.of(public.pile).mask,
        top.mask if top else 0,
        position.new_card.mask if position.new_card and not top else 0,
        mine.holds.mask,
        theirs.holds.mask,
        theirs.declined.mask,
        theirs.threw.mask,
        theirs.threw_without_drawing.mask,
        theirs.took_last_turn.mask,
        _trail(theirs.discards),
        _trail(mine.discards),
        len(mine.discards),
        public.stock_count,
        public.phase is Phase.OFFER,
        need,
        they_need,
        min(public.knock_limit, LARGEST_RULE),
        min(public.rules.gin_bonus, LARGEST_RULE),
        min(public.rules.undercut_bonus, LARGEST_RULE),
        against,
        not public.rules.target,
    )


def move_of(player: BatchPlayer, position: Position) -> Move:
    if position.public.both_passed:
        return DRAW
    if not objection(position, BIG_GIN):
        return BIG_GIN
    if position.public.is_fiftieth_card:
        return plain_move(position)
    seat = knowledge_of(position)
    if position.public.phase is Phase.DISCARD:
        [card], [knocks] = player.throws(seat)
        return Move(Action.KNOCK if knocks else Action.DISCARD, DECK[card])
    if player.takes(seat)[0]:
        return TAKE
    return PASS if position.public.phase is Phase.OFFER else DRAW
