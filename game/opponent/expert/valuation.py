"""The outlook of each move: from the value network for playing on, and by counting for a knock."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.engine.rules import DEAD_STOCK
from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import Bools, Floats, Ints, has, least_by_owner, starts_of
from game.opponent.batch.showdown import Ending
from game.opponent.batch.solver import Solved, solve, throws
from game.opponent.expert import features, outlook
from game.opponent.expert.belief import Belief, infer
from game.opponent.expert.features import NO_CARD
from game.opponent.expert.hands import possible_hands
from game.opponent.expert.knocks import knock_outlooks
from game.opponent.expert.network import Networks, outputs
from game.opponent.expert.outlook import GAME_NOT_WON, OUTCOME_ENDINGS, OUTCOMES, WORTH
from game.opponent.expert.stakes import Stakes

# The value network's outputs: the logit of each outcome after playing on, and after a knock. The
# second stands in for counting where thousands of hands are played. Only training reads the rest.
PLAYING_ON, KNOCKING = slice(OUTCOMES), slice(OUTCOMES, 2 * OUTCOMES)

# The expert weighs no throw that leaves this much more deadwood than the lowest.
MOST_GIVEN_UP = 10
# A large batch is described in pieces that fit the processor's cache.
_ROWS_AT_ONCE = 512
AFTER_GIN = OUTCOME_ENDINGS == Ending.WIN_BY_GIN
AFTER_KNOCK = np.isin(OUTCOME_ENDINGS, [Ending.WIN_BY_KNOCK, Ending.LOSS_BY_UNDERCUT])
_DEAD = OUTCOME_ENDINGS == Ending.DEAD
_WITH_GIN_ONLY = AFTER_GIN | _DEAD | (OUTCOME_ENDINGS == Ending.LOSS_BY_GIN)
# A seat that keeps a hand with no deadwood goes gin in its next turn, and undercuts any knock.
_WITH_GIN_IN_HAND = _WITH_GIN_ONLY | (OUTCOME_ENDINGS == Ending.WIN_BY_UNDERCUT)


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
    def urgency(self) -> Ints:
        """2 for gin and 1 for a knock that is sure to win the game. These are never passed up."""
        is_sure = self.knocking[:, GAME_NOT_WON] == 0
        return np.where(self.may_knock, np.where(self.deadwood == 0, 2, is_sure), 0)

    @property
    def knocks(self) -> Bools:
        is_better = self.knocking[:, WORTH] > self.playing_on[:, WORTH]
        return self.may_knock & (is_better | (self.urgency > 0))

    @property
    def outlook(self) -> Floats:
        return np.where(self.knocks[:, None], self.knocking, self.playing_on)

    @property
    def merit(self) -> Floats:
        """The worth, with urgent knocks above all else: in a hand as good as won, worths tie."""
        return self.outlook[:, WORTH] + 100 * self.urgency.astype(np.float32)

    def select(self, which: slice | Ints) -> Candidates:
        return Candidates._make(field[which] for field in self)

    def best(self) -> Ints:
        return least_by_owner(-self.merit, self.owner)


class Context(NamedTuple):
    """What stays the same through a seat's turn, one entry a seat."""

    belief: Belief
    stakes: Stakes
    outcomes: Floats
    """The outlook of each of the value network's outcomes."""

    def select(self, which: Ints | slice) -> Context:
        return Context(self.belief.select(which), self.stakes.select(which), self.outcomes[which])


class Expert(NamedTuple):
    networks: Networks
    counts: bool = True
    """Whether a knock is scored against whole hands. The value network's estimate is quicker."""
    most_worth: float = np.inf

    def stakes(self, seats: Knowledge) -> Stakes:
        stakes = Stakes.of(self.networks.race[0], seats.against, seats.need, seats.they_need)
        return stakes._replace(most_worth=self.most_worth, is_one_hand=seats.is_one_hand)

    def context(self, seats: Knowledge) -> Context:
        belief, stakes = infer(self.networks.belief, seats), self.stakes(seats)
        return Context(belief, stakes, outlook.of_outcomes(seats, stakes))

    def takes(self, seats: Knowledge) -> Bools:
        each, cards = np.arange(len(seats.held)), shortlist(seats.after_take())
        leaving, taking = self.weigh_turns(seats, self.context(seats), each, cards)
        return taking.merit[taking.best()] > leaving.merit

    def throws(self, seats: Knowledge) -> tuple[Ints, Bools]:
        options = self.weigh_throws(seats, self.context(seats), shortlist(seats))
        best = options.best()
        return options.card[best], options.knocks[best]

    def weigh_throws(self, seats: Knowledge, context: Context, cards: Ints) -> Candidates:
        owner, card = has(cards).nonzero()
        return self._weigh(seats, context, owner, seats.held[owner] ^ 1 << card, card)

    def weigh_turns(
        self, seats: Knowledge, context: Context, may_leave: Ints, cards: Ints
    ) -> tuple[Candidates, Candidates]:
        """In one pass: a draw or a pass for some seats, and for all, these throws after a take."""
        taken, (owner, card), count = seats.after_take(), has(cards).nonzero(), len(may_leave)
        both = self._weigh(
            Knowledge(*np.concatenate([np.array(seats)[:, may_leave], taken], axis=1)),
            context.select(np.concatenate([may_leave, np.arange(len(seats.held))])),
            np.concatenate([np.arange(count), count + owner]),
            np.concatenate([seats.held[may_leave], taken.held[owner] ^ 1 << card]),
            np.concatenate([np.full(count, NO_CARD), card]),
        )
        return both.select(slice(count)), both.select(slice(count, None))._replace(owner=owner)

    def _weigh(
        self, seats: Knowledge, context: Context, owner: Ints, kept: Ints, thrown: Ints
    ) -> Candidates:
        belief, stakes, outcomes = context
        solved, setting = solve(kept), features.setting_of(seats, belief, stakes)
        pieces = [
            self._run(setting, owner[at], kept[at], Solved(*(f[at] for f in solved)), thrown[at])
            for start in range(0, len(owner), _ROWS_AT_ONCE)
            if (at := slice(start, start + _ROWS_AT_ONCE))
        ]
        described, raw = map(np.concatenate, zip(*pieces, strict=True))
        outcomes, limit, deadwood = outcomes[owner], seats.knock_limit[owner], solved.deadwood
        if_played_on = chances_playing_on(raw, deadwood, limit, seats.stock[owner])
        playing_on = outlook.mean(if_played_on, outcomes)

        may_knock, knocking = (deadwood <= limit) & (thrown != NO_CARD), playing_on.copy()
        if self.counts:
            for seat in set(owner[may_knock].tolist()):
                one, rows = slice(seat, seat + 1), may_knock & (owner == seat)
                hands = possible_hands(known := seats.select(one), belief.hand_terms[one])
                knocking[rows] = knock_outlooks(known, stakes.select(one), hands, kept[rows])
        elif may_knock.any():
            chances = chances_knocking(raw[may_knock], deadwood[may_knock])
            knocking[may_knock] = outlook.mean(chances, outcomes[may_knock])
        return Candidates(owner, thrown, deadwood, may_knock, described, raw, playing_on, knocking)

    def _run(
        self, setting: features.Setting, owner: Ints, kept: Ints, solved: Solved, thrown: Ints
    ) -> tuple[Floats, Floats]:
        """The value network's inputs, and its outputs."""
        inputs = described = features.describe_hands(setting, owner, kept, solved, thrown)
        if self.networks.suits:
            suits = features.describe_suits(setting, owner, kept, solved, thrown)
            read = outputs(self.networks.suits, suits.reshape(-1, features.SUIT_COUNT))
            summed = np.maximum(read, 0).reshape(len(owner), 4, -1).sum(axis=1)
            inputs = np.concatenate([described, summed], axis=1)
            described = np.concatenate([described, suits.reshape(len(owner), -1)], axis=1)
        return described, outputs(self.networks.value, inputs)


def shortlist(seats: Knowledge, within: int | Ints = MOST_GIVEN_UP) -> Ints:
    """The cards worth throwing: those that break up no meld and give up little deadwood."""
    close = throws(seats.held, seats.top, within, may_undo=False)
    return np.bitwise_or.reduceat(1 << close.card, starts_of(close.owner))


def chances_playing_on(raw: Floats, deadwood: Ints, knock_limit: Ints, stock: Ints) -> Floats:
    possible = _WITH_GIN_ONLY | (knock_limit[:, None] > 0)
    possible &= _WITH_GIN_IN_HAND | (deadwood[:, None] > 0)
    return _among(raw[:, PLAYING_ON], np.where(stock[:, None] > DEAD_STOCK, possible, _DEAD))


def chances_knocking(raw: Floats, deadwood: Ints) -> Floats:
    return _among(raw[:, KNOCKING], np.where(deadwood[:, None] == 0, AFTER_GIN, AFTER_KNOCK))


def _among(logits: Floats, possible: Bools) -> Floats:
    """A softmax in which only what is impossible has no chance at all."""
    odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30)) * possible
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances
