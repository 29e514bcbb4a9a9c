"""Judges each level as the record judges a player, and writes game/coach/marks.json.

Run it again whenever a level or the coach changes. It also tests the record's verdicts.
"""

import json
import sys
from itertools import pairwise
from random import Random

from game.coach import progress
from game.coach.costs import JUDGE_VERSION
from game.coach.review import mistakes_in, total_cost
from game.engine import Rules
from game.engine.moves import Seat
from game.engine.state import deal
from game.engine.tally import Tally
from game.opponent.levels import DEFAULT_LEVEL, LEVELS
from tests.helpers import ROOT, decisions_in, shuffled_deck, states_of

GAMES = {"one_hand": Rules(), "to_100": Rules(target=100)}
RECORDS = 400


def judged_hands(level, rules, count):
    """The level sits in the visitor's seat, and plays whole games against the default level."""
    rng, hands, tally = Random("marks"), [], Tally.of([], rules)
    while len(hands) < count:
        first = deal(shuffled_deck(rng), rng.choice(list(Seat)), rules, tally.score)
        states = list(states_of(first, LEVELS[level], LEVELS[DEFAULT_LEVEL]))
        moves = [step.move for step in states[-1].public.history]
        if turns := progress.own_play(moves, first.public.dealer is Seat.NORTH, ()).turns:
            cost = total_cost(mistakes_in(decisions_in(states), DEFAULT_LEVEL))
            hands.append(progress.Judged(cost, turns, not rules.target))
        tally = tally.after(states[-1].showdown().result)
        if tally.winner is not None:
            tally = Tally.of([], rules)
    return hands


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


def main(count=350):
    # The expert is its own judge, so a few of its hands are enough to show that it costs nothing.
    counts = dict.fromkeys(LEVELS, count) | {"expert": count // 10}
    levels = {level: {} for level in LEVELS}
    for game, rules in GAMES.items():
        by_level = {level: judged_hands(level, rules, counts[level]) for level in LEVELS}
        for level, hands in by_level.items():
            points, error = progress.rate_of(hands)
            levels[level][game] = {"points": round(points, 2), "error": round(error, 2)}
            print(f"{game}, {level}: {points:.1f} ± {1.96 * error:.1f} points in ten turns")
        try_the_verdicts(by_level)
    marks = {"judge_version": JUDGE_VERSION, "hands": count, "levels": levels}
    (ROOT / "game" / "coach" / "marks.json").write_text(json.dumps(marks, indent=2) + "\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
