"""Games that go on from round to round, between the learner and a mix of styles."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from game.engine.rules import STANDARD
from game.opponent.batch.knowledge import MOST_BONUS, BatchPlayer, Knowledge
from game.opponent.batch.masks import Bools, Floats, Ints
from game.opponent.batch.yardsticks import EAGER, Patient, Simple
from game.opponent.expert import stakes
from game.opponent.expert.judgement import Expert
from game.opponent.expert.network import Networks
from game.opponent.training.learner import LEARNER, MixedSide
from game.opponent.training.simulator import Tables

# Who the learner meets, and how often. The arena's other rivals are kept out of training.
STYLES = {"itself": 0.15, "simple": 0.47, "patient": 0.26, "eager": 0.12}
_KNOCKS_WHEN_IT_CAN = np.array([False, True, False, True])
# Points to win, with 1 for a game of one hand.
TARGETS = {1: 0.22, 50: 0.04, 100: 0.70, 300: 0.04}
# House rules: each value is met as often as it is listed.
_LIMITS = [*range(STANDARD.knock_limit + 1), *[0] * 5, *[STANDARD.knock_limit] * 2]
_BONUSES = [0, 10, 10, 20, 20, 25, 25, 25, 25, 25, 25, 25, 40, 60, MOST_BONUS]


class Experience(NamedTuple):
    features: Floats
    targets: Floats
    seats: Knowledge
    other_hands: Ints
    is_eager: Bools
    games: Counter[tuple[str, int, bool]]
    """Finished games by rival, target and whether the learner won."""


class League:
    def __init__(self, tables: int, rng: np.random.Generator, house: bool = False) -> None:
        self.rng, self.house = rng, house
        self.styles = rng.choice(len(STYLES), tables, p=list(STYLES.values()))
        self.targets = rng.choice(list(TARGETS), tables, p=list(TARGETS.values()))
        self.needs = np.stack([self.targets, self.targets])  # The learner's, then the rival's.
        self.deals = rng.random(tables) < 0.5

    def play_round(self, networks: Networks) -> Experience:
        """One hand at every table."""
        rng, count = self.rng, len(self.styles)
        rivals: list[BatchPlayer] = [Simple(rng), Patient(), EAGER]
        seating = np.stack([np.full(count, LEARNER), self.styles])
        styles, needs = (np.where(self.deals, pair[::-1], pair) for pair in (seating, self.needs))
        sides = [MixedSide(Expert(networks), rivals, each, rng) for each in styles]
        decks = rng.permuted(np.tile(np.arange(52), (count, 1)), axis=1)
        points = Tables(decks, needs, self._rules()).play(list(sides))

        features, targets = zip(
            sides[0].examples(stakes.worth(points, needs[0], needs[1])),
            sides[1].examples(stakes.worth(-points, needs[1], needs[0])),
            strict=True,
        )
        seen = [(each, styles[1 - at]) for at in (0, 1) for each in sides[at].sightings]
        return Experience(
            np.vstack(features),
            np.vstack(targets),
            Knowledge(*np.hstack([each.seats for each, _ in seen])),
            np.concatenate([each.other_hands for each, _ in seen]),
            _KNOCKS_WHEN_IT_CAN[np.concatenate([facing[each.tables] for each, facing in seen])],
            self._score(np.where(self.deals, -points, points)),
        )

    def _rules(self) -> Ints:
        if not self.house:
            return np.array(
                [[STANDARD.knock_limit], [STANDARD.gin_bonus], [STANDARD.undercut_bonus]]
            )
        count = len(self.styles)
        return np.array([self.rng.choice(each, count) for each in (_LIMITS, _BONUSES, _BONUSES)])

    def _score(self, points: Ints) -> Counter[tuple[str, int, bool]]:
        self.needs -= np.maximum([points, -points], 0)
        self.deals ^= points != 0
        over = np.flatnonzero(self.needs.min(axis=0) <= 0)
        self.needs[:, over] = self.targets[over]
        names = list(STYLES)
        return Counter(
            (names[self.styles[at]], int(self.targets[at]), bool(points[at] > 0)) for at in over
        )
