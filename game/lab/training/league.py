"""Plays training hands between the learner and a mix of opponents, at varied scores and rules."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from game.engine.rules import MAX_TARGET, ONE_HAND, PRESETS, STANDARD, Rules
from game.lab.people import People
from game.lab.simulator import Match, PolicyByTable, Tables, policy_named, rule_rows, shuffled_decks
from game.lab.training import examples
from game.lab.training.examples import BeliefExamples, ValueExamples
from game.lab.training.learner import Learner
from game.lab.training.win_model import WinExamples
from game.opponent.batch import observations
from game.opponent.batch.masks import Ints, concatenate, select
from game.opponent.batch.observations import OPPONENTS, PERSON, UNKNOWN_OPPONENT, BatchPolicy
from game.opponent.expert.network import Networks, load
from game.opponent.expert.policy import Expert
from game.opponent.expert.utility import MAX_UTILITY_IN_TRAINING, UTILITY

# The share of hands played against each opponent. The learner is told who it faces if the name is
# in `OPPONENTS`, so a "stranger" is a scripted person whom it is not told about. "past" is an old
# checkpoint. "expert" is the learner without exploration, and "itself" is the learner with it.
OPPONENT_SHARES = {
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
EVALUATION_RIVALS = "patient", "five", "cautious"  # The last two are held out of training.
_PEOPLE = PERSON, "stranger"
_ALWAYS_KNOCK = "simple", "eager", *observations.LEVELS_THAT_ALWAYS_KNOCK
_TARGET_SHARES = {ONE_HAND: 0.28, 100: 0.66, 200: 0.03, MAX_TARGET: 0.03}
# The share of players who start a hand with no points. The others have a uniformly random score.
_SCORELESS_SHARE = 0.35
_RULE_SHARES = {"standard": 0.78, "oklahoma": 0.07, "straight": 0.05, "old": 0.05, "random": 0.05}
_ELEVEN_CARD_DEAL_SHARE = 0.1
# Random rules pick each bonus from this list, so a repeated value is more frequent.
_BONUSES = [0, 10, 10, 20, 20, 25, 25, 25, 25, 40, 60, observations.MAX_BONUS_IN_TRAINING]


class Round(NamedTuple):
    values: ValueExamples
    beliefs: BeliefExamples
    wins: WinExamples


def play_round(networks: Networks, past: Networks, count: int, seed: Sequence[int]) -> Round:
    """Play one hand at each of `count` tables. `past` is an earlier checkpoint to play against."""
    rng = np.random.default_rng(seed)
    expert = Expert(networks, exact_knocks=False, max_utility=MAX_UTILITY_IN_TRAINING)
    rivals = rng.choice(list(OPPONENT_SHARES), count, p=list(OPPONENT_SHARES.values()))
    learner_deals = rng.random(count) < 0.5
    names = np.where([learner_deals, ~learner_deals], rivals, "itself")  # (side, table)
    kinds = np.select([names[::-1] == name for name in OPPONENTS], list(range(len(OPPONENTS))))
    decks = shuffled_decks(count, rng)
    tables = Tables(decks, random_points_to_go(count, rng), _random_rules(decks, rng), kinds)
    people = People(count, rng)
    learners = [Learner(expert, tables, side_names != "expert", rng) for side_names in names]
    others: dict[str, BatchPolicy] = {
        "past": Expert(past, exact_knocks=False),
        **{name: policy_named(name, rng, tables) for name in ("simple", "patient", "eager")},
        **dict.fromkeys(_PEOPLE, people),
        **{name: policy_named(name, rng, tables) for name in ("gentle", "steady", "sharp")},
    }
    assigned = np.select([names == name for name in others], list(range(1, 1 + len(others))))
    sides = [PolicyByTable([learners[side], *others.values()], assigned[side]) for side in (0, 1)]
    results = tables.play(sides)

    luck = np.zeros((tables.turn + 1, count, examples.LUCK_FEATURES), np.float32)
    for draws in tables.draws:
        luck[draws.turn, draws.tables] = examples.luck_of(draws)
    always_knock = np.isin(rivals, _ALWAYS_KNOCK) | np.isin(rivals, _PEOPLE) & people.always_knock
    is_standard = (tables.rules[:3] == rule_rows(STANDARD, decks)[:3]).all(axis=0)
    values, beliefs, wins = [], [], []
    for side, (learner, obs) in enumerate(zip(learners, tables.sides, strict=True)):
        win_model = expert.win_model(obs)
        final = examples.final_targets(results.for_opponent(side == 1), obs, win_model)
        outcome_utilities = win_model.outcome_values(obs)[..., UTILITY]
        values += examples.value_examples(learner.transitions, outcome_utilities, final, luck)
        samples = learner.belief_samples
        beliefs += examples.belief_examples(samples, always_knock, networks.belief, rng)
        utility = examples.adjusted_utility(learner.transitions, final, luck)
        every_hand = WinExamples(obs.opponent_kind, obs.to_go, obs.opponent_to_go, utility)
        wins.append(select(every_hand, is_standard & (obs.opponent_kind != UNKNOWN_OPPONENT)))
    return Round(concatenate(values), concatenate(beliefs), concatenate(wins))


def evaluate(networks: Networks, hands: int, rival: str) -> float:
    """Return the networks' mean net points a hand against a rival at 0-0, on fixed deals."""
    match = Match(Rules(target=100), hands + hands % 2, seed=0)
    expert = Expert(networks, exact_knocks=False)
    opponent = partial(policy_named, rival, np.random.default_rng(0))
    results = match.play_hand([lambda tables: expert, opponent], match.paired_decks())
    return round(float(results.points.mean()), 2)


def load_and_check(path: Path) -> Networks:
    """Load a weights file. Raise ValueError, with the reason, unless the expert can use it."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    try:
        networks = load(path)
        evaluate(networks, 2, "simple")  # Weights of the wrong shape fail only when they are used.
    except (ValueError, IndexError, EOFError, BadZipFile) as error:
        message = f"{path} does not hold weights that this expert can use: {error}"
        raise ValueError(message) from None
    return networks


def random_points_to_go(count: int, rng: np.random.Generator) -> Ints:
    """Return (2, count) points that each side needs, at random scores in games of random length."""
    targets = rng.choice(list(_TARGET_SHARES), count, p=list(_TARGET_SHARES.values())).clip(1)
    scores = rng.integers(0, targets, (2, count)) * (rng.random((2, count)) > _SCORELESS_SHARE)
    to_go: Ints = targets - scores
    return to_go


def _random_rules(decks: Ints, rng: np.random.Generator) -> Ints:
    names = rng.choice(list(_RULE_SHARES), len(decks), p=list(_RULE_SHARES.values()))
    choices = range(STANDARD.knock_limit + 1), _BONUSES, _BONUSES, [0]
    rows = np.array([rng.choice(values, len(decks)) for values in choices])
    for name, rules in PRESETS.items():
        rows[:, names == name] = rule_rows(rules, decks[names == name])
    rows[-1] = (names != "oklahoma") & (rng.random(len(decks)) < _ELEVEN_CARD_DEAL_SHARE)
    return rows
