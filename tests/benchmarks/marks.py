"""Counts how often the record page's verdicts are wrong about a player whose skill is constant."""

from itertools import pairwise
from random import Random

from game.coach import progress
from game.lab.refit.marks import GAMES, judged_hands
from game.opponent.levels import LEVELS

RECORDS = 400


def try_the_verdicts(by_level):
    """Build random records from each level's hands, in which any trend is a false alarm."""
    rng = Random("verdicts")
    level_rates = {level: progress.rate_of(hands) for level, hands in by_level.items()}
    for easier, player in pairwise([None, *list(LEVELS)[:-1]]):
        for size in (30, 100):
            records = [rng.choices(by_level[player], k=size) for _ in range(RECORDS)]
            trends = sum(progress.trend_in(each) is not progress.Trend.UNCLEAR for each in records)
            moved, moved_up = (
                sum(bool(progress.suggested_level(each, level, level_rates)) for each in records)
                for level in (player, easier)
            )
            print(f"  of {RECORDS} records of {size} hands by {player}: a trend in {trends},")
            print(f"    moved from its own level in {moved}, and from the one below in {moved_up}")
        for size in (5, 30, 100):
            skills = [
                progress.estimate_skill(rng.choices(by_level[player], k=size))
                for _ in range(RECORDS)
            ]
            within = sum(
                abs(value - level_rates[player].points) <= margin for value, margin in skills
            )
            near = [progress.levels_near(each, level_rates) for each in skills]
            named = [pair for pair in near if pair[0] == pair[1] or pair in pairwise(level_rates)]
            right = sum(player in pair for pair in named)
            print(f"    after {size} hands, within the margin in {within};", end=" ")
            print(f"levels are named in {len(named)}, and rightly in {right}")


if __name__ == "__main__":
    for game, rules in GAMES.items():
        print(game)
        try_the_verdicts({each: [hand for hand, _ in judged_hands(each, rules)] for each in LEVELS})
