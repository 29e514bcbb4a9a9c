"""Hands between the learner and a mix of opponents, at all scores and under all rules."""

from typing import NamedTuple

import numpy as np

from game.engine.rules import MAX_TARGET, ONE_HAND, PRESETS, STANDARD
from game.lab.baselines import EAGER, Patient, Simple
from game.lab.training import examples, luck, people
from game.lab.training.examples import BeliefExamples, RaceExamples, ValueExamples
from game.lab.training.learner import Learner
from game.lab.training.seating import AllAtOnce, Mixture, OneByOne
from game.lab.training.simulator import Seated, Tables, rule_rows, shuffled
from game.opponent.batch.knowledge import MIXED_FIELD, MOST_BONUS, OPPONENTS, Knowledge
from game.opponent.batch.masks import Ints
from game.opponent.expert import outlook
from game.opponent.expert.valuation import Expert
from game.opponent.levels import LEVELS

# Whom the learner meets, and how often. It is told when it meets a level. The others make up the
# mixed field, as does the learner itself for the side that plays "expert".
SHARES = {
    "itself": 0.19,
    "simple": 0.1,
    "patient": 0.07,
    "eager": 0.04,
    "novice": 0.04,
    "club": 0.05,
    "gentle": 0.12,
    "steady": 0.13,
    "sharp": 0.12,
    "expert": 0.14,
}
_KNOCK_WHEN_THEY_CAN = "simple", "eager", "novice", "gentle", "steady"
_TARGETS = {ONE_HAND: 0.28, 100: 0.66, 200: 0.03, MAX_TARGET: 0.03}
# The share of sides that have not scored yet. The others are anywhere short of the target.
_SCORELESS = 0.35
_RULES = {"standard": 0.78, "oklahoma": 0.07, "straight": 0.05, "old": 0.05, "any": 0.05}
_ELEVEN_CARD_DEALS = 0.1
# Under "any" rules, each bonus is met as often as it is listed here.
_BONUSES = [0, 10, 10, 20, 20, 25, 25, 25, 25, 40, 60, MOST_BONUS]


class Round(NamedTuple):
    values: ValueExamples
    beliefs: BeliefExamples
    races: RaceExamples


def play_round(expert: Expert, count: int, rng: np.random.Generator) -> Round:
    """One hand at each of `count` tables."""
    rivals = rng.choice(list(SHARES), count, p=list(SHARES.values()))
    deals = rng.random(count) < 0.5
    names = np.where([deals, ~deals], rivals, "itself")
    against = np.select(
        [names[::-1] == name for name in LEVELS], list(map(OPPONENTS.index, LEVELS))
    )
    decks, needs = shuffled(count, rng), random_needs(count, rng)
    tables = Tables(decks, needs, _rules(decks, rng), against)
    # The side that plays "expert" stands for the level, which neither explores nor errs.
    learners = [Learner(expert, tables, each != "expert", rng) for each in names]
    results = tables.play([_side(*each, rng) for each in zip(learners, names, strict=True)])

    lucky = np.zeros((tables.turn + 1, count, luck.MEASURES), np.float32)
    for draws in tables.draws:
        lucky[draws.turn, draws.tables] = luck.luck_of(draws)
    values, beliefs, races = [], [], []
    for at, (learner, known) in enumerate(zip(learners, tables.sides, strict=True)):
        final = outlook.certain(*results.for_other_side(at == 1), expert.stakes(known))
        values += examples.value_examples(learner.weighings, final, lucky)
        is_eager = np.isin(names[1 - at], _KNOCK_WHEN_THEY_CAN)
        beliefs += examples.belief_examples(learner.glimpses, is_eager)
        worth = examples.deserved_worth(learner.weighings, final, lucky)
        is_standard = (tables.rules[:3] == rule_rows(STANDARD, decks)[:3]).all(axis=0)
        is_told = is_standard & (known.against != MIXED_FIELD)
        races.append([each[is_told] for each in (known.against, *needs[[at, 1 - at]], worth)])
    seats, *labels = zip(*beliefs, strict=True)
    return Round(
        ValueExamples(*map(np.concatenate, zip(*values, strict=True))),
        BeliefExamples(Knowledge(*np.hstack(seats)), *map(np.concatenate, labels)),
        RaceExamples(*map(np.concatenate, zip(*races, strict=True))),
    )


def _side(learner: Learner, names: np.ndarray, rng: np.random.Generator) -> Mixture:
    players: dict[str, Seated] = {
        "itself": learner,
        "simple": AllAtOnce(Simple(rng)),
        "patient": AllAtOnce(Patient()),
        "eager": AllAtOnce(EAGER),
        "novice": AllAtOnce(people.novice(rng)),
        "club": AllAtOnce(people.club_player(rng)),
        **{name: OneByOne(LEVELS[name], learner.tables) for name in ("gentle", "steady", "sharp")},
    }
    # What is not found is "expert", which the learner plays too.
    who = np.select([names == name for name in players], list(range(len(players))), default=0)
    return Mixture(list(players.values()), who)


def random_needs(count: int, rng: np.random.Generator) -> Ints:
    targets = rng.choice(list(_TARGETS), count, p=list(_TARGETS.values())).clip(1)
    needs: Ints = targets - rng.integers(0, targets, (2, count)) * (
        rng.random((2, count)) > _SCORELESS
    )
    return needs


def _rules(decks: Ints, rng: np.random.Generator) -> Ints:
    names = rng.choice(list(_RULES), len(decks), p=list(_RULES.values()))
    choices = range(STANDARD.knock_limit + 1), _BONUSES, _BONUSES, [0]
    rows = np.array([rng.choice(each, len(decks)) for each in choices])
    for name, rules in PRESETS.items():
        rows[:, names == name] = rule_rows(rules, decks[names == name])
    rows[-1] = (names != "oklahoma") & (rng.random(len(decks)) < _ELEVEN_CARD_DEALS)
    return rows
