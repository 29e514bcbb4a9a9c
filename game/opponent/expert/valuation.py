"""The outlook of each move, from one pass through the value network."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.engine.rules import DEAD_STOCK
from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import Bools, Floats, Ints, has, least_by_owner, starts_of
from game.opponent.batch.solver import solve, throws
from game.opponent.expert import features
from game.opponent.expert.belief import Belief, infer
from game.opponent.expert.features import NO_CARD, Setting, setting_of
from game.opponent.expert.network import Networks, outputs, sigmoid
from game.opponent.expert.outlook import ENDINGS, WIDTH, WORTH, Ending, trust_endings
from game.opponent.expert.stakes import Stakes

# The network's outputs: an outlook for playing on, with its endings as logits; the worth and the
# points of a knock, and the logit of its being undercut; then some that only training reads.
KNOCK, UNDERCUT = slice(WIDTH, WIDTH + 2), WIDTH + 2
OUTPUTS = WIDTH + 3

# The expert weighs no throw that leaves this much more deadwood than the lowest.
MOST_GIVEN_UP = 10
_DEAD = np.eye(WIDTH, dtype=np.float32)[ENDINGS.start + Ending.DEAD]


class Candidates(NamedTuple):
    """Hands that moves would leave, in one flat list, with `owner` for the seat."""

    owner: Ints
    card: Ints
    deadwood: Ints
    may_knock: Bools
    features: Floats
    raw: Floats
    """The network's outputs."""
    playing_on: Floats
    knocking: Floats

    @property
    def is_gin(self) -> Bools:
        is_gin: Bools = self.may_knock & (self.deadwood == 0)
        return is_gin

    @property
    def knocks(self) -> Bools:
        """Whether to knock rather than play on. Gin is always declared."""
        is_better = self.knocking[:, WORTH] > self.playing_on[:, WORTH]
        return self.may_knock & (is_better | self.is_gin)

    @property
    def outlook(self) -> Floats:
        return np.where(self.knocks[:, None], self.knocking, self.playing_on)

    @property
    def merit(self) -> Floats:
        """The worth, but with gin above all else: in a hand as good as won, the worths tie."""
        return np.where(self.is_gin, self.knocking[:, WORTH] + 100, self.outlook[:, WORTH])

    def select(self, which: slice) -> Candidates:
        return Candidates._make(field[which] for field in self)

    def best(self) -> Ints:
        return least_by_owner(-self.merit, self.owner)


class Expert(NamedTuple):
    networks: Networks
    describe: Callable[[Setting, Ints, Ints, Ints], Floats] = features.describe_hands
    is_learning: bool = False
    """Training's targets for each output come from that output alone."""

    def stakes(self, seats: Knowledge) -> Stakes:
        return Stakes.of(self.networks.race[0], seats.against, seats.need, seats.they_need)

    def takes(self, seats: Knowledge) -> Bools:
        belief, each = infer(self.networks.belief, seats), np.arange(len(seats.held))
        leaving, taking = self.weigh_turns(seats, belief, each, shortlist(seats.after_take()))
        return taking.merit[taking.best()] > leaving.merit

    def throws(self, seats: Knowledge) -> tuple[Ints, Bools]:
        options = self.weigh_throws(seats, infer(self.networks.belief, seats), shortlist(seats))
        best = options.best()
        return options.card[best], options.knocks[best]

    def weigh_leaving(self, seats: Knowledge, belief: Belief) -> Candidates:
        """One option a seat: to draw from the stock, or to pass."""
        owner = np.arange(len(seats.held))
        return self._weigh(seats, belief, owner, seats.held, np.full_like(owner, NO_CARD))

    def weigh_throws(self, seats: Knowledge, belief: Belief, cards: Ints) -> Candidates:
        owner, card = has(cards).nonzero()
        return self._weigh(seats, belief, owner, seats.held[owner] ^ 1 << card, card)

    def weigh_turns(
        self, seats: Knowledge, belief: Belief, may_leave: Ints, cards: Ints
    ) -> tuple[Candidates, Candidates]:
        """In one pass: `weigh_leaving` for some seats, and `weigh_throws` for all, after a take."""
        taken, each = seats.after_take(), np.arange(len(seats.held))
        (owner, card), count = has(cards).nonzero(), len(may_leave)
        both = self._weigh(
            Knowledge(*np.hstack([np.array(seats)[:, may_leave], taken])),
            belief.select(np.concatenate([may_leave, each])),
            np.concatenate([np.arange(count), count + owner]),
            np.concatenate([seats.held[may_leave], taken.held[owner] ^ 1 << card]),
            np.concatenate([np.full(count, NO_CARD), card]),
        )
        return both.select(slice(count)), both.select(slice(count, None))._replace(owner=owner)

    def _weigh(
        self, seats: Knowledge, belief: Belief, owner: Ints, kept: Ints, thrown: Ints
    ) -> Candidates:
        described = self.describe(
            setting_of(seats, belief, self.stakes(seats)), owner, kept, thrown
        )
        raw, deadwood = outputs(self.networks.value, described), solve(kept).deadwood
        may_knock = (deadwood <= seats.knock_limit[owner]) & (thrown != NO_CARD)
        on = playing_on(raw)
        on[seats.stock[owner] <= DEAD_STOCK] = _DEAD
        knocking = _knocking(raw, deadwood == 0)
        decides_game = np.maximum(seats.need, seats.they_need)[owner] == 1
        if decides_game.any() and not self.is_learning:
            trust_endings(on, decides_game)
            trust_endings(knocking, decides_game)
        return Candidates(owner, thrown, deadwood, may_knock, described, raw, on, knocking)


def shortlist(seats: Knowledge, within: int | Ints = MOST_GIVEN_UP) -> Ints:
    """The cards worth throwing: those that break up no meld and give up little deadwood."""
    close = throws(seats.held, seats.top, within, may_undo=False)
    return np.bitwise_or.reduceat(1 << close.card, starts_of(close.owner))


def playing_on(raw: Floats) -> Floats:
    odds = np.exp(raw[:, ENDINGS].clip(-40, 40))
    return np.hstack([raw[:, : ENDINGS.start], odds / odds.sum(axis=1, keepdims=True)])


def _knocking(raw: Floats, is_gin: Bools) -> Floats:
    outlook, undercut = np.zeros((len(raw), WIDTH), np.float32), sigmoid(raw[:, UNDERCUT])
    outlook[:, : ENDINGS.start] = raw[:, KNOCK]
    endings = outlook[:, ENDINGS]
    endings[:, Ending.WIN_BY_GIN] = is_gin
    endings[:, Ending.WIN_BY_KNOCK] = ~is_gin * (1 - undercut)
    endings[:, Ending.LOSS_BY_UNDERCUT] = ~is_gin * undercut
    return outlook
