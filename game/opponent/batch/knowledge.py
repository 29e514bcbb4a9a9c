"""Positions as arrays, and the adapter that lets a batch player play a real hand."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from game.engine.cards import DECK, Cards
from game.engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, Move
from game.engine.position import Position, objection
from game.engine.public import Phase
from game.engine.rules import STANDARD
from game.opponent.batch.masks import EVERY_CARD, Bools, Ints
from game.opponent.habits import plain_move

# The highest bonus that training sees. A higher one, or a higher limit, is played as the highest.
MOST_BONUS = 100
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
    they_threw_after_taking: Ints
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

    @property
    def unseen(self) -> Ints:
        return EVERY_CARD & ~(self.held | self.pile | self.they_hold)

    def select(self, which: Ints | Bools) -> Knowledge:
        return Knowledge(*(field[which] for field in self))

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


def knowledge_of(position: Position) -> Knowledge:
    public, me = position.public, position.seat
    threw = threw_after_taking = declined = took = turns = their_trail = own_trail = 0
    top = public.upcard.mask if public.upcard else 0
    for step in public.history:
        thrown = step.card if step.action is Action.DISCARD else None
        if step.seat is me:
            if thrown:
                turns, own_trail = turns + 1, extend_trail(own_trail, thrown.index)
        elif thrown:
            threw, their_trail = threw | thrown.mask, extend_trail(their_trail, thrown.index)
            threw_after_taking |= thrown.mask if took else 0
        elif step.action is Action.TAKE:
            took = top
        else:
            declined, took = declined | top, 0
        top = step.card.mask if step.card else top

    has_drawn = public.phase is Phase.DISCARD and not public.just_taken
    # In a doubled hand, half the points go as far.
    need, they_need = (
        max(1, ceil((public.rules.target - public.score[seat]) / public.multiplier))
        for seat in (me, me.other)
    )
    fields = (
        position.held.mask,
        Cards.of(public.pile).mask,
        0 if has_drawn or public.both_passed else top,
        position.new_card.mask if has_drawn and position.new_card else 0,
        public.seen_in_hand(me).mask,
        public.seen_in_hand(me.other).mask,
        declined,
        threw,
        threw_after_taking,
        took,
        their_trail,
        own_trail,
        turns,
        public.stock_count,
        public.phase is Phase.OFFER,
        need,
        they_need,
        min(public.knock_limit, STANDARD.knock_limit),
        min(public.rules.gin_bonus, MOST_BONUS),
        min(public.rules.undercut_bonus, MOST_BONUS),
    )
    return Knowledge(*np.array(fields, np.int64)[:, None])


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
