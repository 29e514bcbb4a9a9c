"""The expert's policy during training, which explores and records every decision."""

import numpy as np

from game.engine.rules import DEAD_STOCK
from game.lab.simulator import Tables
from game.lab.training.examples import LUCK_WEIGHTS, Transition, final_targets
from game.opponent.batch import masks
from game.opponent.batch.masks import Bools, Floats, Ints, select
from game.opponent.batch.observations import Observations
from game.opponent.batch.showdown import settle
from game.opponent.expert import policy
from game.opponent.expert.network import sigmoid
from game.opponent.expert.policy import MAX_EXTRA_DEADWOOD, Candidates, Context, Expert, shortlist
from game.opponent.expert.utility import UTILITY

# The scale of the logistic noise that is added to utilities, so that close moves all get tried.
_DISCARD_NOISE, _TAKE_NOISE, _KNOCK_NOISE = 0.008, 0.012, 0.03
# The coach is asked about bad moves, so the network must see them. At this share of tables, the
# learner sometimes reverses its choice to take or to knock, or discards at random.
_CARELESS_SHARE = 0.2
_WRONG_TAKE_RATE, _RANDOM_DISCARD_RATE, _WRONG_KNOCK_RATE = 0.08, 0.1, 0.25
# To save time, taking a card that does not meld is evaluated with only the highest discards.
_MAX_EXTRA_DEADWOOD_WITHOUT_MELD = 2
# A knock's exact utility differs from the network's estimate by about this scale of logistic noise.
_KNOCK_ESTIMATE_ERROR = 0.05


class Learner:
    """A batch policy for one side of the tables. `explores` marks those where it adds noise."""

    def __init__(
        self, expert: Expert, tables: Tables, explores: Bools, rng: np.random.Generator
    ) -> None:
        self.expert = expert
        self.tables = tables
        self.explores = explores
        self.rng = rng
        self.is_careless = explores & (rng.random(len(explores)) < _CARELESS_SHARE)
        self.transitions: list[Transition] = []
        # Each turn's observations with the opponents' real hands, which only ever serve as labels.
        self.belief_samples: list[tuple[Observations, Ints]] = []
        self._context: Context

    def choose_takes(self, obs: Observations) -> Bools:
        self.belief_samples.append((obs, self.tables.waiting_side.held[obs.table]))
        self._context = self.expert.context(obs)
        melds = masks.overlaps(masks.completions(obs.held), obs.top)
        tolerance = np.where(melds, MAX_EXTRA_DEADWOOD, _MAX_EXTRA_DEADWOOD_WITHOUT_MELD)
        cards = shortlist(obs.after_take(), tolerance)
        draws, after_take = self.expert.evaluate_pick_ups(obs, self._context, cards)
        may_take = obs.top != 0
        if_drawn = _estimates(draws, np.zeros_like(may_take), obs)
        if_taken = _estimates_with_exact_knocks(after_take.best(), obs)

        gain = np.where(may_take, if_taken[:, 0] - if_drawn[:, 0], -np.inf)
        prefers = gain + self._noise(_TAKE_NOISE, obs.table) > 0
        takes: Bools = may_take & (prefers ^ self._blunders(obs.table, _WRONG_TAKE_RATE))
        best = np.where(gain[:, None] > 0, if_taken, if_drawn)
        chosen = np.where(takes[:, None], if_taken, if_drawn)
        seen = draws.inputs, draws.outputs[:, LUCK_WEIGHTS]
        no_knock = np.full_like(best, np.nan)
        step = Transition(self.tables.turn, obs.table, *seen, best, chosen, ~takes, no_knock)
        self.transitions.append(step)
        return takes

    def choose_discards(self, obs: Observations) -> tuple[Ints, Bools]:
        if self.tables.turn:
            picked_up, _ = self.belief_samples[-1]
            context = self._context.select(np.searchsorted(picked_up.table, obs.table))
        else:  # In the eleven-card deal, the first discard follows no pick-up.
            context = self.expert.context(obs)
        keys = masks.to_bools(obs.held & ~obs.top) * self.rng.random((len(obs.table), 52))
        blunder = (1 << keys.argmax(1)) * self._blunders(obs.table, _RANDOM_DISCARD_RATE)
        options = self.expert.evaluate_discards(obs, context, shortlist(obs) | blunder)
        priority = options.priority + self._noise(_DISCARD_NOISE, obs.table[options.batch_index])
        priority[masks.overlaps(blunder[options.batch_index], 1 << options.card)] = np.inf
        made = select(options, masks.argmin_by_group(-priority, options.batch_index))

        gain = made.knock_values[:, UTILITY] - made.play_on_values[:, UTILITY]
        knocks = (gain + self._noise(_KNOCK_NOISE, obs.table) > 0) | (made.decisiveness > 0)
        knocks = made.may_knock & (knocks ^ self._blunders(obs.table, _WRONG_KNOCK_RATE))

        best = _estimates_with_exact_knocks(options.best(), obs)
        chosen = _estimates(made, knocks, obs)
        # Wherever a knock is allowed, record how it would have ended, whether or not it is made.
        able = select(obs, made.may_knock)
        kept = able.held ^ 1 << made.card[made.may_knock]
        defenders = self.tables.waiting_side.held[able.table]
        results = settle(kept, defenders, able.gin_bonus, able.undercut_bonus)
        knocked = np.full_like(best, np.nan)
        knocked[made.may_knock] = final_targets(results, able, self.expert.win_model(able))
        plays_on = ~knocks & (obs.stock_count > DEAD_STOCK)
        seen = made.inputs, made.outputs[:, LUCK_WEIGHTS]
        step = Transition(self.tables.turn + 1, obs.table, *seen, best, chosen, plays_on, knocked)
        self.transitions.append(step)
        return made.card, knocks

    def _blunders(self, tables: Ints, rate: float) -> Bools:
        return self.is_careless[tables] & (self.rng.random(len(tables)) < rate)

    def _noise(self, scale: float, tables: Ints) -> Floats:
        return self.rng.logistic(0, scale, len(tables)).astype(np.float32) * self.explores[tables]


def _estimates(moves: Candidates, knocks: Bools, obs: Observations) -> Floats:
    """Return the network's prediction for one move in each hand, laid out as a value target."""
    outputs, deadwood = moves.outputs, moves.deadwood
    chances = policy.play_on_chances(outputs, deadwood, obs.knock_limit, obs.stock_count)
    chances[knocks] = policy.knock_chances(outputs[knocks], deadwood[knocks])
    utility = np.where(knocks, moves.knock_values[:, UTILITY], moves.play_on_values[:, UTILITY])
    return np.column_stack([utility, chances])


def _estimates_with_exact_knocks(moves: Candidates, obs: Observations) -> Floats:
    """Return `_estimates` for the expert in real play, which scores each knock exactly.

    Exact scoring can tip a close choice either way, so the outcomes mix knocking and playing on.
    """
    knocking = _estimates(moves, moves.may_knock, obs)
    waiting = _estimates(moves, np.zeros_like(moves.may_knock), obs)
    gain = knocking[:, 0] - waiting[:, 0]
    share = np.where(moves.decisiveness > 0, 1, sigmoid(gain / _KNOCK_ESTIMATE_ERROR))
    mixed: Floats = waiting + share[:, None] * (knocking - waiting)
    mixed[:, 0] = moves.values[:, UTILITY]
    return mixed
