"""The expert in training: it explores, makes some mistakes, and notes what came of each move."""

import numpy as np

from game.engine.rules import DEAD_STOCK
from game.lab.training.examples import Glimpse, Weighing
from game.lab.training.simulator import Tables, settle
from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import Bools, Floats, Ints, completions, has, least_by_owner, meets
from game.opponent.expert import outlook
from game.opponent.expert.belief import Belief, infer
from game.opponent.expert.outlook import WORTH
from game.opponent.expert.valuation import MOST_GIVEN_UP, Expert, shortlist

# Noise that is added to worths, so that close moves are all tried.
_THROW_NOISE, _TAKE_NOISE, _KNOCK_NOISE = 0.008, 0.012, 0.03
# The coach is asked about mistakes, so the network must meet them. At this share of tables the
# learner often picks up the wrong way, throws any card, or does the opposite about knocking.
_CARELESS = 0.2
_WRONG_PICK_UP, _ANY_THROW, _WRONG_KNOCK = 0.08, 0.1, 0.25
# To save time, a card that does not meld is weighed only with the highest throws.
_GIVEN_UP_ON_SPEC = 2


class Learner:
    def __init__(
        self, expert: Expert, tables: Tables, explores: Bools, rng: np.random.Generator
    ) -> None:
        self.expert, self.tables, self.explores, self.rng = expert, tables, explores, rng
        self.is_careless = explores & (rng.random(len(explores)) < _CARELESS)
        self.weighings: list[Weighing] = []
        self.glimpses: list[Glimpse] = []
        self._belief: Belief

    def takes(self, tables: Ints, seats: Knowledge) -> Bools:
        self.glimpses.append(Glimpse(tables, seats, self._other_hands(tables)))
        self._belief = infer(self.expert.networks.belief, seats)
        leaving = self.expert.weigh_leaving(seats, self._belief)
        taking = leaving.playing_on.copy()
        if (may := seats.top != 0).any():
            taken, melds = seats.select(may).after_take(), meets(completions(seats.held), seats.top)
            cards = shortlist(taken, np.where(melds[may], MOST_GIVEN_UP, _GIVEN_UP_ON_SPEC))
            options = self.expert.weigh_throws(taken, self._belief.select(may), cards)
            taking[may] = options.outlook[options.best()]
        gain = taking[:, WORTH] - leaving.playing_on[:, WORTH]
        prefers = gain + self._noise(_TAKE_NOISE, tables) > 0
        takes: Bools = may & (prefers ^ self._errs(tables, _WRONG_PICK_UP))

        best, chosen = (
            np.where(if_[:, None], taking, leaving.playing_on) for if_ in (gain > 0, takes)
        )
        no_knock = np.full_like(best, np.nan)
        turn, rows = self.tables.turn, (leaving.features, leaving.raw)
        self.weighings.append(Weighing(turn, tables, *rows, best, chosen, ~takes, no_knock))
        return takes

    def throws(self, tables: Ints, seats: Knowledge) -> tuple[Ints, Bools]:
        if self.tables.turn:
            belief = self._belief.select(np.searchsorted(self.glimpses[-1].tables, tables))
        else:  # In the eleven-card deal, no pick-up comes first.
            belief = infer(self.expert.networks.belief, seats)
        any_card = (has(seats.held & ~seats.top) * self.rng.random((len(tables), 52))).argmax(1)
        blunder = (1 << any_card) * self._errs(tables, _ANY_THROW)
        options = self.expert.weigh_throws(seats, belief, shortlist(seats) | blunder)
        merit = options.merit + self._noise(_THROW_NOISE, tables[options.owner])
        merit[meets(blunder[options.owner], 1 << options.card)] = np.inf
        pick = least_by_owner(-merit, options.owner)

        cards, may = options.card[pick], options.may_knock[pick]
        knocking, playing_on = options.knocking[pick], options.playing_on[pick]
        gain = knocking[:, WORTH] - playing_on[:, WORTH] + self._noise(_KNOCK_NOISE, tables)
        knocks = (gain > 0) | (options.deadwood[pick] == 0)
        knocks = may & (knocks ^ self._errs(tables, _WRONG_KNOCK))

        knocked, able = np.full_like(knocking, np.nan), seats.select(may)
        kept = able.held ^ 1 << cards[may]
        results = settle(kept, self._other_hands(tables[may]), able.gin_bonus, able.undercut_bonus)
        knocked[may] = outlook.certain(*results, self.expert.stakes(able))
        best = options.outlook[options.best()]
        chosen = np.where(knocks[:, None], knocking, playing_on)
        plays_on = ~knocks & (seats.stock > DEAD_STOCK)
        turn, rows = self.tables.turn + 1, (options.features[pick], options.raw[pick])
        self.weighings.append(Weighing(turn, tables, *rows, best, chosen, plays_on, knocked))
        return cards, knocks

    def _other_hands(self, tables: Ints) -> Ints:
        """These label examples, and never bear on a choice."""
        return self.tables.mover_and_other[1].held[tables]

    def _errs(self, tables: Ints, chance: float) -> Bools:
        return self.is_careless[tables] & (self.rng.random(len(tables)) < chance)

    def _noise(self, scale: float, tables: Ints) -> Floats:
        return self.rng.logistic(0, scale, len(tables)).astype(np.float32) * self.explores[tables]
