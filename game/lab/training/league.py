"""Hands between the learner and a mix of opponents, at all scores and under all rules."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from game.engine.rules import MAX_TARGET, ONE_HAND, PRESETS, STANDARD, Rules
from game.lab.baselines import EAGER, Patient, Simple
from game.lab.simulation.match import Match, all_at_once, player_named
from game.lab.simulation.people import People
from game.lab.simulation.seating import AllAtOnce, Mixture, OneByOne
from game.lab.simulation.simulator import Seated, Tables, rule_rows, shuffled
from game.lab.training import examples, luck
from game.lab.training.examples import BeliefExamples, RaceExamples, ValueExamples
from game.lab.training.learner import Learner
from game.opponent.batch.knowledge import (
    LEVELS_THAT_ALWAYS_KNOCK,
    MIXED_FIELD,
    MOST_BONUS,
    OPPONENTS,
    PERSON,
)
from game.opponent.batch.masks import Ints
from game.opponent.expert import outlook
from game.opponent.expert.network import Networks, load
from game.opponent.expert.stakes import MOST_WORTH_IN_TRAINING
from game.opponent.expert.valuation import Expert
from game.opponent.levels import LEVELS

# Whom the learner meets, and how often. It is told when it meets one of `OPPONENTS`. The others
# make up the mixed field, as does the learner itself for the side that plays "expert".
SHARES = {
    "itself": 0.22,
    "past": 0.04,
    "simple": 0.09,
    "patient": 0.06,
    "eager": 0.03,
    "stranger": 0.06,
    PERSON: 0.12,
    "gentle": 0.08,
    "steady": 0.1,
    "sharp": 0.08,
    "expert": 0.12,
}
# The learner never meets the last two.
RIVALS_FOR_MEASURING = "patient", "five", "cautious"
_PEOPLE = PERSON, "stranger"
_KNOCK_WHEN_THEY_CAN = "simple", "eager", *LEVELS_THAT_ALWAYS_KNOCK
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

    @classmethod
    def joined(cls, rounds: Iterable["Round"]) -> "Round":
        return cls(*map(_joined, zip(*rounds, strict=True)))


def play_round(networks: Networks, past: Networks, count: int, seed: Sequence[int]) -> Round:
    """One hand at each of `count` tables. `past` is an earlier checkpoint."""
    rng = np.random.default_rng(seed)
    expert = Expert(networks, counts=False, most_worth=MOST_WORTH_IN_TRAINING)
    rivals = rng.choice(list(SHARES), count, p=list(SHARES.values()))
    deals = rng.random(count) < 0.5
    names = np.where([deals, ~deals], rivals, "itself")
    against = np.select([names[::-1] == each for each in OPPONENTS], list(range(len(OPPONENTS))))
    decks, needs = shuffled(count, rng), random_needs(count, rng)
    tables, people = Tables(decks, needs, _rules(decks, rng), against), People.varied(count, rng)
    # The side that plays "expert" stands for the level, which neither explores nor errs.
    learners = [Learner(expert, tables, each != "expert", rng) for each in names]
    others: dict[str, Seated] = {
        "past": AllAtOnce(Expert(past, counts=False)),
        "simple": AllAtOnce(Simple(rng)),
        "patient": AllAtOnce(Patient()),
        "eager": AllAtOnce(EAGER),
        **dict.fromkeys(_PEOPLE, people),
        **{name: OneByOne(LEVELS[name], tables) for name in ("gentle", "steady", "sharp")},
    }
    who = np.select([names == name for name in others], list(range(1, 1 + len(others))))
    sides = zip(learners, who, strict=True)
    results = tables.play([Mixture([learner, *others.values()], each) for learner, each in sides])

    lucky = np.zeros((tables.turn + 1, count, luck.MEASURES), np.float32)
    for draws in tables.draws:
        lucky[draws.turn, draws.tables] = luck.luck_of(draws)
    always_knock = np.isin(rivals, _KNOCK_WHEN_THEY_CAN)
    always_knock |= np.isin(rivals, _PEOPLE) & people.always_knock
    is_standard = (tables.rules[:3] == rule_rows(STANDARD, decks)[:3]).all(axis=0)
    values, beliefs, races = [], [], []
    for at, (learner, known) in enumerate(zip(learners, tables.sides, strict=True)):
        stakes = expert.stakes(known)
        final = examples.targets_of(results.for_other_side(at == 1), known, stakes)
        worths = outlook.of_outcomes(known, stakes)[..., outlook.WORTH]
        values += examples.value_examples(learner.transitions, worths, final, lucky)
        samples = learner.belief_samples
        beliefs += examples.belief_examples(samples, always_knock, networks.belief, rng)
        worth = examples.deserved_worth(learner.transitions, final, lucky)
        is_told = is_standard & (known.against != MIXED_FIELD)
        columns = known.against, known.need, known.they_need, worth
        races.append(RaceExamples(*(each[is_told] for each in columns)))
    return Round(_joined(values), _joined(beliefs), _joined(races))


def measure(networks: Networks, rival: str, hands: int) -> float:
    """The points a hand by which the networks beat a rival at 0-0, always on the same deals."""
    match = Match(Rules(target=100), hands + hands % 2, seed=0)
    players = (
        all_at_once(Expert(networks, counts=False)),
        player_named(rival, np.random.default_rng(0)),
    )
    return round(float(match.play_hand(players, match.paired_decks()).points.mean()), 2)


def usable_networks(path: Path) -> Networks:
    """Raises ValueError, with the reason, unless the file holds weights that can play."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    try:
        # Weights of another design load, and fail only as they play.
        measure(networks := load(path), "simple", hands=2)
    except (ValueError, IndexError, EOFError, BadZipFile) as error:
        message = f"{path} does not hold weights that this expert can use: {error}"
        raise ValueError(message) from None
    return networks


def _joined(parts: Sequence[Any]) -> Any:
    return parts[0]._make(map(np.concatenate, zip(*parts, strict=True)))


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
