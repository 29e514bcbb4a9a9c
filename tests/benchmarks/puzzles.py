"""What a new themed puzzle costs, which principles answer them, and how hard they are."""

from collections import Counter
from random import Random
from statistics import mean
from time import process_time

from game.coach.advice import Advice
from game.coach.study import Theme
from game.coach.themed import new_position
from game.opponent import expert, steady
from tests.benchmarks.margins import mean_with_margin

PUZZLES = 200


def timed(function, *arguments):
    start = process_time()
    return function(*arguments), process_time() - start


def measure(theme):
    rng = Random("published")
    positions, making, turns = [], [], []
    for _ in range(PUZZLES):
        position, seconds = timed(new_position, theme, rng)
        positions.append(position)
        making.append(seconds)
        turns.append(timed(expert.choose_move, position)[1])
    hints = [Advice(position).hint() for position in positions]
    ratio = mean_with_margin([each / mean(turns) for each in making])
    solved = [100 * (steady.choose_move(each.position) == each.better.move) for each in hints]
    print(f"{theme}: mean {1000 * mean(making):.0f} ms, slowest {1000 * max(making):.0f} ms;")
    print("  {:.0f} ± {:.0f} moves of the expert;".format(*ratio), end=" ")
    print("steady solves {:.0f}% ± {:.0f}".format(*mean_with_margin(solved)))
    print(" ", dict(Counter(hint.principle.value for hint in hints).most_common()))


def main():
    expert.choose_move(new_position(Theme.WHICH_DISCARD, Random(0)))  # This loads the weights.
    for theme in Theme:
        measure(theme)


if __name__ == "__main__":
    main()
