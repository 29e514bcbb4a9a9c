"""The expert as a batch policy: it values each candidate move, and plays the best."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.engine.rules import DEAD_STOCK
from game.opponent.batch import masks
from game.opponent.batch.masks import Bools, Floats, Ints, select, to_bools
from game.opponent.batch.observations import Observations
from game.opponent.batch.showdown import Ending
from game.opponent.batch.solver import Solved, best_discards, solve
from game.opponent.expert import features
from game.opponent.expert.belief import Belief, infer
from game.opponent.expert.endings import knock_values
from game.opponent.expert.features import NO_CARD
from game.opponent.expert.hands import possible_hands
from game.opponent.expert.network import Networks, forward
from game.opponent.expert.utility import (
    GAME_NOT_WON,
    OUTCOME_COUNT,
    OUTCOME_ENDINGS,
    UTILITY,
    WinModel,
    expected_values,
)

# The value network outputs the logit of each outcome after playing on, and then after a knock. The
# latter replace exact scoring when thousands of hands are played. Only training reads the rest.
PLAY_ON_LOGITS = slice(OUTCOME_COUNT)
KNOCK_LOGITS = slice(OUTCOME_COUNT, 2 * OUTCOME_COUNT)

# The expert ignores a discard whose deadwood exceeds the lowest possible by more than this.
MAX_EXTRA_DEADWOOD = 10
# A large batch is evaluated in chunks that fit the processor's cache.
_CHUNK_SIZE = 512
# Each of these Boolean masks marks the value network's outcomes that are possible in its case.
AFTER_GIN = OUTCOME_ENDINGS == Ending.WIN_BY_GIN
AFTER_KNOCK = np.isin(OUTCOME_ENDINGS, [Ending.WIN_BY_KNOCK, Ending.LOSS_BY_UNDERCUT])
_AFTER_LAST_DRAW = OUTCOME_ENDINGS == Ending.DEAD
_WITH_GIN_ONLY = AFTER_GIN | _AFTER_LAST_DRAW | (OUTCOME_ENDINGS == Ending.LOSS_BY_GIN)
# A player who keeps a hand with no deadwood goes gin in the next turn, and undercuts any knock.
_WITH_GIN_IN_HAND = _WITH_GIN_ONLY | (OUTCOME_ENDINGS == Ending.WIN_BY_UNDERCUT)


class Candidates(NamedTuple):
    """Evaluated moves for a batch of observations, as one flat list."""

    batch_index: Ints  # The observation that the move belongs to.
    card: Ints  # The index of the discard, or NO_CARD for a draw or a pass.
    deadwood: Ints
    may_knock: Bools
    inputs: Floats  # The value network's inputs and outputs, which training needs.
    outputs: Floats
    play_on_values: Floats  # The value vector if the player does not knock.
    knock_values: Floats

    @property
    def decisiveness(self) -> Ints:
        """2 for gin, 1 for a knock that is sure to win the game, and otherwise 0."""
        is_sure = self.knock_values[:, GAME_NOT_WON] == 0
        return np.where(self.may_knock, np.where(self.deadwood == 0, 2, is_sure), 0)

    @property
    def knocks(self) -> Bools:
        is_better = self.knock_values[:, UTILITY] > self.play_on_values[:, UTILITY]
        return self.may_knock & (is_better | (self.decisiveness > 0))

    @property
    def values(self) -> Floats:
        return np.where(self.knocks[:, None], self.knock_values, self.play_on_values)

    @property
    def priority(self) -> Floats:
        """The utility, raised for gin and sure wins, since utilities tie in a hand nearly won."""
        return self.values[:, UTILITY] + 100 * self.decisiveness.astype(np.float32)

    def best(self) -> Candidates:
        return select(self, masks.argmin_by_group(-self.priority, self.batch_index))


class Context(NamedTuple):
    """What is computed once for a whole turn, for each observation in a batch."""

    belief: Belief
    win_model: WinModel
    outcome_values: Floats  # The value vector of each outcome that the value network predicts.

    def select(self, rows: Ints | slice) -> Context:
        belief, win_model = select(self.belief, rows), self.win_model.select(rows)
        return Context(belief, win_model, self.outcome_values[rows])


class Expert(NamedTuple):
    networks: Networks
    # Whether to score knocks against possible hands, and not by the quicker network estimate.
    exact_knocks: bool = True
    max_utility: float = np.inf

    def win_model(self, obs: Observations) -> WinModel:
        model = WinModel.at(self.networks.race[0], obs.opponent_kind, obs.to_go, obs.opponent_to_go)
        return model._replace(max_utility=self.max_utility, is_one_hand=obs.is_one_hand)

    def context(self, obs: Observations) -> Context:
        win_model = self.win_model(obs)
        return Context(infer(self.networks.belief, obs), win_model, win_model.outcome_values(obs))

    def choose_takes(self, obs: Observations) -> Bools:
        draws, takes = self.evaluate_pick_ups(obs, self.context(obs), shortlist(obs.after_take()))
        return takes.best().priority > draws.priority

    def choose_discards(self, obs: Observations) -> tuple[Ints, Bools]:
        best = self.evaluate_discards(obs, self.context(obs), shortlist(obs)).best()
        return best.card, best.knocks

    def evaluate_discards(self, obs: Observations, context: Context, cards: Ints) -> Candidates:
        """Evaluate discarding each card in the `cards` mask of each observation."""
        row, card = to_bools(cards).nonzero()
        return self._evaluate(obs, context, row, obs.held[row] ^ 1 << card, card)

    def evaluate_pick_ups(
        self, obs: Observations, context: Context, cards: Ints, drawing: Ints | None = None
    ) -> tuple[Candidates, Candidates]:
        """Evaluate drawing (or passing), and taking and then discarding each of `cards`.

        Both share one pass through the network. `drawing` limits the draws to some of the rows.
        """
        every_row = np.arange(len(obs.held))
        drawing = every_row if drawing is None else drawing
        count = len(drawing)
        taken = obs.after_take()
        row, card = to_bools(cards).nonzero()
        both = self._evaluate(
            Observations(*np.concatenate([np.array(obs)[:, drawing], taken], axis=1)),
            context.select(np.concatenate([drawing, every_row])),
            np.concatenate([np.arange(count), count + row]),
            np.concatenate([obs.held[drawing], taken.held[row] ^ 1 << card]),
            np.concatenate([np.full(count, NO_CARD), card]),
        )
        takes = select(both, slice(count, None))._replace(batch_index=row)
        return select(both, slice(count)), takes

    def _evaluate(
        self, obs: Observations, context: Context, row: Ints, kept: Ints, card: Ints
    ) -> Candidates:
        """Evaluate moves, each given by its `row` in `obs`, the hand kept and the discard."""
        belief, win_model, outcome_values = context
        solved = solve(kept)
        shared = features.shared_inputs(obs, belief, win_model)
        chunks = []
        for start in range(0, len(row), _CHUNK_SIZE):
            part = slice(start, start + _CHUNK_SIZE)
            moves = select(shared, row[part]), kept[part], select(solved, part), card[part]
            chunks.append(self._run_value_network(*moves))
        inputs, outputs = map(np.concatenate, zip(*chunks, strict=True))
        outcome_values = outcome_values[row]
        deadwood, limit = solved.deadwood, obs.knock_limit[row]
        chances = play_on_chances(outputs, deadwood, limit, obs.stock_count[row])
        playing_on = expected_values(chances, outcome_values)

        may_knock = (deadwood <= limit) & (card != NO_CARD)
        knocking = playing_on.copy()
        if self.exact_knocks:
            for index in set(row[may_knock].tolist()):
                only, knocks = slice(index, index + 1), may_knock & (row == index)
                single = select(obs, only)
                hands = possible_hands(single, belief.hand_weights[only])
                knocking[knocks] = knock_values(single, win_model.select(only), hands, kept[knocks])
        elif may_knock.any():
            chances = knock_chances(outputs[may_knock], deadwood[may_knock])
            knocking[may_knock] = expected_values(chances, outcome_values[may_knock])
        return Candidates(row, card, deadwood, may_knock, inputs, outputs, playing_on, knocking)

    def _run_value_network(
        self, shared: features.SharedInputs, kept: Ints, solved: Solved, card: Ints
    ) -> tuple[Floats, Floats]:
        """Return the network's inputs (the hand's features, then the suits') and its outputs."""
        hand = features.hand_inputs(shared, kept, solved, card)
        if not self.networks.suits:
            return hand, forward(self.networks.value, hand)
        suits = features.suit_inputs(shared, kept, solved, card)
        encoded = forward(self.networks.suits, suits.reshape(-1, features.SUIT_INPUTS))
        pooled = np.maximum(encoded, 0).reshape(len(kept), 4, -1).sum(axis=1)
        outputs = forward(self.networks.value, np.concatenate([hand, pooled], axis=1))
        return np.concatenate([hand, suits.reshape(len(kept), -1)], axis=1), outputs


def shortlist(obs: Observations, tolerance: int | Ints = MAX_EXTRA_DEADWOOD) -> Ints:
    """Return masks of the discards worth evaluating: they break no meld and add little deadwood."""
    close = best_discards(obs.held, obs.top, tolerance, may_break_melds=False)
    return np.bitwise_or.reduceat(1 << close.card, masks.group_starts(close.batch_index))


def play_on_chances(outputs: Floats, deadwood: Ints, knock_limit: Ints, stock: Ints) -> Floats:
    """Return the probability of each outcome if the player does not knock."""
    possible = _WITH_GIN_ONLY | (knock_limit[:, None] > 0)
    possible &= _WITH_GIN_IN_HAND | (deadwood[:, None] > 0)
    possible = np.where(stock[:, None] > DEAD_STOCK, possible, _AFTER_LAST_DRAW)
    return _masked_softmax(outputs[:, PLAY_ON_LOGITS], possible)


def knock_chances(outputs: Floats, deadwood: Ints) -> Floats:
    possible = np.where(deadwood[:, None] == 0, AFTER_GIN, AFTER_KNOCK)
    return _masked_softmax(outputs[:, KNOCK_LOGITS], possible)


def _masked_softmax(logits: Floats, possible: Bools) -> Floats:
    """Return a softmax that is exactly 0 for the impossible outcomes, and never 0 for the rest."""
    odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30)) * possible
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances
