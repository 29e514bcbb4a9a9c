"""The expert in training: it explores, makes some mistakes, and notes what came of each move."""

import numpy as np

from game.engine.rules import DEAD_STOCK
from game.lab.simulation.simulator import Tables
from game.lab.training.examples import LUCK, BeliefSample, Transition, targets_of
from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import Bools, Floats, Ints, completions, has, least_by_owner, meets
from game.opponent.batch.showdown import settle
from game.opponent.expert.network import sigmoid
from game.opponent.expert.outlook import WORTH
from game.opponent.expert.valuation import (
    MOST_GIVEN_UP,
    Candidates,
    Context,
    Expert,
    chances_knocking,
    chances_playing_on,
    shortlist,
)

# Noise that is added to worths, so that close moves are all tried.
_THROW_NOISE, _TAKE_NOISE, _KNOCK_NOISE = 0.008, 0.012, 0.03
# The coach is asked about mistakes, so the network must meet them. At this share of tables the
# learner often picks up the wrong way, throws any card, or does the opposite about knocking.
_CARELESS = 0.2
_WRONG_PICK_UP, _ANY_THROW, _WRONG_KNOCK = 0.08, 0.1, 0.25
# To save time, a card that does not meld is weighed only with the highest throws.
_GIVEN_UP_ON_SPEC = 2
# A knock's worth by counting differs from its estimate by about logistic noise of this scale.
_COUNTING_NOISE = 0.05


class Learner:
    def __init__(
        self, expert: Expert, tables: Tables, explores: Bools, rng: np.random.Generator
    ) -> None:
        self.expert, self.tables, self.explores, self.rng = expert, tables, explores, rng
        self.is_careless = explores & (rng.random(len(explores)) < _CARELESS)
        self.transitions: list[Transition] = []
        self.belief_samples: list[BeliefSample] = []
        self._context: Context

    def takes(self, tables: Ints, seats: Knowledge) -> Bools:
        self.belief_samples.append(BeliefSample(tables, seats, self._other_hands(tables)))
        self._context = self.expert.context(seats)
        may, melds = seats.top != 0, meets(completions(seats.held), seats.top)
        cards = shortlist(seats.after_take(), np.where(melds, MOST_GIVEN_UP, _GIVEN_UP_ON_SPEC))
        each = np.arange(len(tables))
        leaving, options = self.expert.weigh_turns(seats, self._context, each, cards)
        after_take = options.select(options.best())
        if_left = _estimates(leaving, np.zeros_like(may), seats)
        if_taken = _estimates_when_counting(after_take, seats)

        gain = np.where(may, if_taken[:, 0] - if_left[:, 0], -np.inf)
        prefers = gain + self._noise(_TAKE_NOISE, tables) > 0
        takes: Bools = may & (prefers ^ self._errs(tables, _WRONG_PICK_UP))
        best, chosen = (np.where(if_[:, None], if_taken, if_left) for if_ in (gain > 0, takes))
        no_knock, rows = np.full_like(best, np.nan), (leaving.features, leaving.raw[:, LUCK])
        self.transitions.append(
            Transition(self.tables.turn, tables, *rows, best, chosen, ~takes, no_knock)
        )
        return takes

    def throws(self, tables: Ints, seats: Knowledge) -> tuple[Ints, Bools]:
        if self.tables.turn:
            context = self._context.select(np.searchsorted(self.belief_samples[-1].tables, tables))
        else:  # In the eleven-card deal, no pick-up comes first.
            context = self.expert.context(seats)
        any_card = (has(seats.held & ~seats.top) * self.rng.random((len(tables), 52))).argmax(1)
        blunder = (1 << any_card) * self._errs(tables, _ANY_THROW)
        options = self.expert.weigh_throws(seats, context, shortlist(seats) | blunder)
        merit = options.merit + self._noise(_THROW_NOISE, tables[options.owner])
        merit[meets(blunder[options.owner], 1 << options.card)] = np.inf
        made = options.select(least_by_owner(-merit, options.owner))

        gain = made.knocking[:, WORTH] - made.playing_on[:, WORTH]
        knocks = (gain + self._noise(_KNOCK_NOISE, tables) > 0) | (made.urgency > 0)
        knocks = made.may_knock & (knocks ^ self._errs(tables, _WRONG_KNOCK))

        first = options.select(options.best())
        best, chosen = _estimates_when_counting(first, seats), _estimates(made, knocks, seats)
        knocked, able = np.full_like(best, np.nan), seats.select(may := made.may_knock)
        kept = able.held ^ 1 << made.card[may]
        results = settle(kept, self._other_hands(tables[may]), able.gin_bonus, able.undercut_bonus)
        knocked[may] = targets_of(results, able, self.expert.stakes(able))
        plays_on, rows = ~knocks & (seats.stock > DEAD_STOCK), (made.features, made.raw[:, LUCK])
        self.transitions.append(
            Transition(self.tables.turn + 1, tables, *rows, best, chosen, plays_on, knocked)
        )
        return made.card, knocks

    def _other_hands(self, tables: Ints) -> Ints:
        """These label examples, and never bear on a choice."""
        return self.tables.mover_and_other[1].held[tables]

    def _errs(self, tables: Ints, chance: float) -> Bools:
        return self.is_careless[tables] & (self.rng.random(len(tables)) < chance)

    def _noise(self, scale: float, tables: Ints) -> Floats:
        return self.rng.logistic(0, scale, len(tables)).astype(np.float32) * self.explores[tables]


def _estimates(moves: Candidates, knocks: Bools, seats: Knowledge) -> Floats:
    """What the network expects of one move for each seat, in the form of a value target."""
    chances = chances_playing_on(moves.raw, moves.deadwood, seats.knock_limit, seats.stock)
    chances[knocks] = chances_knocking(moves.raw[knocks], moves.deadwood[knocks])
    worth = np.where(knocks, moves.knocking[:, WORTH], moves.playing_on[:, WORTH])
    return np.column_stack([worth, chances])


def _estimates_when_counting(moves: Candidates, seats: Knowledge) -> Floats:
    """As `_estimates`, for the expert at a real table, which counts a knock before it chooses.

    Counting tips a close choice either way, so the outcomes are a mix of knocking and playing on.
    """
    knocking, waiting = (_estimates(moves, moves.may_knock & each, seats) for each in (True, False))
    gain = knocking[:, 0] - waiting[:, 0]
    share = np.where(moves.urgency > 0, 1, sigmoid(gain / _COUNTING_NOISE))
    mixed: Floats = waiting + share[:, None] * (knocking - waiting)
    mixed[:, 0] = moves.outlook[:, WORTH]
    return mixed
