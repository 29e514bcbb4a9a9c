"""Writes marks.json, which the page about a player's record compares the player with.

It holds the points that each level loses by mistakes, and the points that each kind of luck brings.
"""

import json
from collections.abc import Sequence
from math import inf
from pathlib import Path
from random import Random

import numpy as np

from game.coach import progress
from game.coach.luck import LuckFeatures, luck_features
from game.coach.verdicts import JUDGE_VERSION, EffortBudget, HandAnalysis
from game.engine.moves import Seat
from game.engine.rules import Rules
from game.engine.state import State, deal
from game.engine.tally import Tally
from game.lab.margins import mean_with_margin
from game.lab.playing import result_of, shuffled_deck, states_of
from game.opponent.levels import DEFAULT_LEVEL, LEVELS

FILE = Path(progress.__file__).with_name("marks.json")
GAMES = {"one_hand": Rules(), "to_100": Rules(target=100)}
HANDS = 350

JudgedHands = list[tuple[progress.HandPerformance, LuckFeatures]]


def judge(states: Sequence[State], level: str) -> tuple[progress.HandPerformance, LuckFeatures]:
    """Return the coach's verdict on South's play in a hand against `level`, and South's luck."""
    seats = [(state.position(Seat.SOUTH), state.position(Seat.NORTH)) for state in states]
    rules = states[0].public.rules
    analysis = HandAnalysis()
    analysis.judge(seats, Seat.SOUTH, level, EffortBudget(inf))
    return progress.performance_in(analysis, (), rules, result_of(states[-1])), luck_features(seats)


def judged_hands(level: str, rules: Rules, count: int = HANDS) -> JudgedHands:
    """Have a level play games as South against the default level, and judge each of its hands."""
    rng = Random(f"marks {level} {rules.target}")
    tally = Tally.of([], rules)
    hands: JudgedHands = []
    # The expert is slow and makes few mistakes, so a fifth as many hands give a similar error.
    while len(hands) < (max(2, count // 5) if level == "expert" else count):
        first = deal(shuffled_deck(rng), rng.choice(list(Seat)), rules, tally.score)
        states = list(states_of(first, LEVELS[level], LEVELS[DEFAULT_LEVEL]))
        performance, features = judge(states, DEFAULT_LEVEL)
        if performance.turns:
            hands.append((performance, features))
        tally = tally.after(result_of(states[-1]))
        if tally.winner is not None:
            tally = Tally.of([], rules)
    return hands


def fit_luck(groups: Sequence[JudgedHands]) -> dict[str, object]:
    """Regress each hand's points, less the mean of its group, on the counts of lucky events."""
    features = np.array([luck for hands in groups for _, luck in hands])
    by_group = [np.array([hand.points for hand, _ in hands]) for hands in groups]
    points = np.concatenate([group - group.mean() for group in by_group])
    worths = np.linalg.lstsq(features, points)[0]
    # To check for overfitting, fit the even-numbered hands alone and test on the odd ones.
    trial = np.linalg.lstsq(features[::2], points[::2])[0]
    explained = 1 - np.var((points - features @ trial)[1::2]) / np.var(points[1::2])
    print(f"luck is {explained:.0%} of the variance of hands that it was not fitted to,", end=" ")
    print("and averages {:.2f} ± {:.2f} points".format(*mean_with_margin(features @ worths)))
    return {
        "worths": dict(zip(LuckFeatures._fields, worths.round(2).tolist(), strict=True)),
        "spread_left": round(float(np.std(points - features @ worths)), 1),
    }


def rewrite(count: int = HANDS, path: Path = FILE) -> None:
    levels: dict[str, dict[str, object]] = {level: {} for level in LEVELS}
    groups = []
    for game, rules in GAMES.items():
        for level in LEVELS:
            groups.append(hands := judged_hands(level, rules, count))
            points, error = progress.rate_of([hand for hand, _ in hands])
            levels[level][game] = {"points": round(points, 2), "error": round(error, 2)}
    marks = {"judge_version": JUDGE_VERSION, "hands": count, "levels": levels}
    path.write_text(json.dumps(marks | {"luck": fit_luck(groups)}, indent=2) + "\n")
