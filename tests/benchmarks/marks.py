"""Judges each level as the record judges a player, and writes game/coach/marks.json.

It also fits what each stroke of luck is worth, and tests the record's verdicts. Run it again
whenever a level or the coach changes.
"""

import json
import sys
from itertools import pairwise
from random import Random

import numpy as np

from game.coach import progress
from game.coach.costs import JUDGE_VERSION
from game.coach.luck import Strokes, strokes_in
from game.coach.review import mistakes_in, total_cost
from game.engine import Rules
from game.engine.moves import Seat
from game.engine.state import deal
from game.engine.tally import Tally
from game.opponent.levels import DEFAULT_LEVEL, LEVELS
from tests.benchmarks.margins import mean_with_margin
from tests.helpers import ROOT, decisions_in, shuffled_deck, states_of

GAMES = {"one_hand": Rules(), "to_100": Rules(target=100)}
RECORDS = 400


def judged_hands(level, rules, count):
    """The level sits in the visitor's seat, and plays whole games against the default level.

    Each hand comes with its strokes of luck.
    """
    rng, hands, tally = Random(f"marks {level} {rules.target}"), [], Tally.of([], rules)
    while len(hands) < count:
        first = deal(shuffled_deck(rng), rng.choice(list(Seat)), rules, tally.score)
        states = list(states_of(first, LEVELS[level], LEVELS[DEFAULT_LEVEL]))
        moves = [step.move for step in states[-1].public.history]
        if turns := progress.own_play(moves, first.public.dealer is Seat.NORTH, ()).turns:
            cost = total_cost(mistakes_in(decisions_in(states), DEFAULT_LEVEL))
            own, other = states[-1].showdown().result.added_to((0, 0))
            strokes = strokes_in([tuple(map(state.position, Seat)) for state in states])
            hands.append((progress.Judged(cost, turns, not rules.target, own - other), strokes))
        tally = tally.after(states[-1].showdown().result)
        if tally.winner is not None:
            tally = Tally.of([], rules)
    return hands


def fit_luck(groups):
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


def try_the_verdicts(by_level):
    """Records are drawn at random from one level's hands, so their player never changes."""
    rng = Random("verdicts")
    marks = {level: progress.rate_of(hands) for level, hands in by_level.items()}
    for easier, player in pairwise([None, *list(LEVELS)[:-1]]):
        for size in (30, 100):
            records = [rng.choices(by_level[player], k=size) for _ in range(RECORDS)]
            trends = sum(progress.trend_in(each) is not progress.Trend.UNCLEAR for each in records)
            moved, moved_up = (
                sum(bool(progress.suggested_level(each, level, marks)) for each in records)
                for level in (player, easier)
            )
            print(f"  of {RECORDS} records of {size} hands by {player}: a trend in {trends},")
            print(f"    moved from its own level in {moved}, and from the one below in {moved_up}")
        for size in (5, 30, 100):
            skills = [
                progress.skill_in(rng.choices(by_level[player], k=size)) for _ in range(RECORDS)
            ]
            within = sum(abs(value - marks[player].points) <= margin for value, margin in skills)
            named = sum(progress.levels_near(each, marks)[0] == player for each in skills)
            print(f"    after {size} hands, within the margin in {within}, and named in {named}")


def main(count=350):
    # The expert is slow and makes few mistakes, so fewer of its hands give a margin as narrow.
    counts = dict.fromkeys(LEVELS, count) | {"expert": count // 10}
    levels, groups = {level: {} for level in LEVELS}, []
    for game, rules in GAMES.items():
        played = {level: judged_hands(level, rules, counts[level]) for level in LEVELS}
        by_level = {level: [hand for hand, _ in hands] for level, hands in played.items()}
        groups += played.values()
        for level, hands in by_level.items():
            points, error = progress.rate_of(hands)
            levels[level][game] = {"points": round(points, 2), "error": round(error, 2)}
            print(f"{game}, {level}: {points:.1f} ± {1.96 * error:.1f} points in ten turns")
        try_the_verdicts(by_level)
    marks = {"judge_version": JUDGE_VERSION, "hands": count, "levels": levels}
    marks["luck"] = fit_luck(groups)
    (ROOT / "game" / "coach" / "marks.json").write_text(json.dumps(marks, indent=2) + "\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
