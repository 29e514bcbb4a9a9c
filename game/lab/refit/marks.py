"""Judges each level as the record judges a player, and fits what each stroke of luck is worth."""

import json
from collections.abc import Sequence
from math import inf
from pathlib import Path
from random import Random

import numpy as np

from game.coach import progress
from game.coach.costs import JUDGE_VERSION
from game.coach.effort import Allowance
from game.coach.luck import Strokes, strokes_in
from game.coach.verdicts import HandAnalysis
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

JudgedHands = list[tuple[progress.Judged, Strokes]]


def judge(states: Sequence[State], level: str) -> tuple[progress.Judged, Strokes]:
    """South's play in one hand against this level."""
    seats = [(each.position(Seat.SOUTH), each.position(Seat.NORTH)) for each in states]
    analysis, rules = HandAnalysis(), states[0].public.rules
    analysis.judge(seats, Seat.SOUTH, level, Allowance(inf))
    return progress.judged_hand(analysis, (), rules, result_of(states[-1])), strokes_in(seats)


def judged_hands(level: str, rules: Rules, count: int = HANDS) -> JudgedHands:
    """The level sits in the visitor's seat, and plays whole games against the default level."""
    rng, tally = Random(f"marks {level} {rules.target}"), Tally.of([], rules)
    hands: JudgedHands = []
    # The expert is slow and makes few mistakes, so fewer of its hands give a margin as narrow.
    while len(hands) < (max(2, count // 5) if level == "expert" else count):
        first = deal(shuffled_deck(rng), rng.choice(list(Seat)), rules, tally.score)
        states = list(states_of(first, LEVELS[level], LEVELS[DEFAULT_LEVEL]))
        judged, strokes = judge(states, DEFAULT_LEVEL)
        if judged.turns:
            hands.append((judged, strokes))
        tally = tally.after(result_of(states[-1]))
        if tally.winner is not None:
            tally = Tally.of([], rules)
    return hands


def fit_luck(groups: Sequence[JudgedHands]) -> dict[str, object]:
    """Least squares on each group's points about its own mean. Odd hands test a fit to the even."""
    strokes = np.array([each for hands in groups for _, each in hands])
    by_group = [np.array([hand.points for hand, _ in hands]) for hands in groups]
    points = np.concatenate([each - each.mean() for each in by_group])
    worths, trial = (np.linalg.lstsq(strokes[::step], points[::step])[0] for step in (1, 2))
    kept = np.var((points - strokes @ trial)[1::2]) / np.var(points[1::2])
    print(f"luck is {1 - kept:.0%} of the variance of hands that it was not fitted to,", end=" ")
    print("and averages {:.2f} ± {:.2f} points".format(*mean_with_margin(strokes @ worths)))
    return {
        "worths": dict(zip(Strokes._fields, worths.round(2).tolist(), strict=True)),
        "spread_left": round(float(np.std(points - strokes @ worths)), 1),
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
