"""Games that go on from round to round, between the learner and a mix of styles."""

from collections import Counter

import numpy as np

from game.engine.rules import PRESETS, STANDARD
from game.lab.baselines import EAGER, Patient, Simple
from game.lab.training import examples, luck, people
from game.lab.training.examples import BeliefExamples, ValueExamples
from game.lab.training.games import Games
from game.lab.training.learner import LEARNER, Learner, MixedSide
from game.lab.training.simulator import Tables
from game.opponent.batch.knowledge import MOST_BONUS, BatchPlayer, Knowledge
from game.opponent.batch.masks import POINTS, Ints
from game.opponent.expert import outlook
from game.opponent.expert.valuation import Expert

# Who the learner meets, and how often. All other players are left for testing.
STYLES = {
    "itself": 0.42,
    "simple": 0.18,
    "patient": 0.13,
    "eager": 0.1,
    "novice": 0.07,
    "club": 0.1,
}
_KNOCKS_WHEN_IT_CAN = np.array([False, True, False, True, True, False])
TARGETS = {0: 0.24, 50: 0.03, 100: 0.7, 300: 0.03}
_RULES = {"standard": 0.76, "oklahoma": 0.07, "straight": 0.05, "old": 0.06, "any": 0.06}
# Under "any" rules, each bonus is met as often as it is listed here.
_BONUSES = [0, 10, 10, 20, 20, 25, 25, 25, 25, 40, 60, MOST_BONUS]


class League:
    def __init__(self, tables: int, rng: np.random.Generator) -> None:
        self.rng = rng
        self.styles = rng.choice(len(STYLES), tables, p=list(STYLES.values()))
        self.rules = rng.choice(list(_RULES), tables, p=list(_RULES.values()))
        targets = rng.choice(list(TARGETS), tables, p=list(TARGETS.values()))
        self.games = Games(targets, rng.random(tables) < 0.5)
        self.finished: Counter[tuple[str, int, bool]] = Counter()
        """Games by rival, target and whether the learner won."""

    def play_round(self, expert: Expert) -> tuple[ValueExamples, BeliefExamples]:
        """One hand at every table."""
        rng, count, needs = self.rng, len(self.styles), self.games.needs
        decks = rng.permuted(np.tile(np.arange(52), (count, 1)), axis=1)
        tables = Tables(decks, needs, self._rules(upcards=decks[:, 20]))
        rivals: list[BatchPlayer] = [Simple(rng), Patient(), EAGER]
        rivals += [people.novice(rng), people.club_player(rng)]
        styles = self.games.by_side(np.stack([np.full(count, LEARNER), self.styles]))
        sides = [MixedSide(Learner(expert, tables, rng), rivals, each) for each in styles]
        results = tables.play(list(sides))

        lucky = np.zeros((tables.turn + 1, count, luck.MEASURES), np.float32)
        for draws in tables.draws:
            lucky[draws.turn, draws.tables] = luck.luck_of(draws)
        values, beliefs = [], []
        for at, (learner, *_) in enumerate(sides):
            final = outlook.certain(*results.for_other_side(at == 1), needs[at], needs[1 - at])
            values += examples.value_examples(learner.decisions, final, lucky)
            is_eager = _KNOCKS_WHEN_IT_CAN[styles[1 - at]]
            beliefs += examples.belief_examples(learner.sightings, is_eager)

        won, names = self.games.enter(results), list(STYLES)
        for at in np.flatnonzero(won).tolist():
            self.finished[names[self.styles[at]], self.games.targets[at], won[at] > 0] += 1
        seats, *labels = zip(*beliefs, strict=True)
        return (
            ValueExamples(*map(np.concatenate, zip(*values, strict=True))),
            BeliefExamples(Knowledge(*np.hstack(seats)), *map(np.concatenate, labels)),
        )

    def _rules(self, upcards: Ints) -> Ints:
        """A row each of knock limits, gin bonuses and undercut bonuses."""
        count = len(upcards)
        choices = range(STANDARD.knock_limit + 1), _BONUSES, _BONUSES
        rows = np.array([self.rng.choice(each, count) for each in choices])
        for name, rules in PRESETS.items():
            values = [[rules.knock_limit], [rules.gin_bonus], [rules.undercut_bonus]]
            rows[:, self.rules == name] = values
        by_upcard = np.where(POINTS[upcards] > 1, POINTS[upcards], 0)
        rows[0] = np.where(self.rules == "oklahoma", by_upcard, rows[0])
        return rows
