"""Measures the puzzles: how quickly they are found, and who solves them."""

from collections import Counter
from itertools import count
from random import Random
from statistics import mean
from time import process_time

from game.coach import move_puzzles, watching
from game.coach.advice import Advice, advise_all
from game.coach.move_puzzles import Theme, random_puzzle_position
from game.lab.margins import mean_with_margin
from game.opponent import expert, sharp, steady
from game.opponent.principles.names import Principle

PUZZLES = 100


def timed(function, *arguments):
    start = process_time()
    return function(*arguments), process_time() - start


def solved_by(player, positions):
    right = [100 * (not each.is_mistake(player(each.position))) for each in advise_all(positions)]
    return "{:.0f}% ± {:.0f}".format(*mean_with_margin(right))


def measure(theme):
    rng = Random("published")
    positions, making = zip(
        *(timed(random_puzzle_position, theme, rng) for _ in range(PUZZLES)), strict=True
    )
    a_move = mean(timed(expert.choose_move, each)[1] for each in positions)
    ratio = mean_with_margin([each / a_move for each in making])
    print(f"{theme}: {ratio[0]:.1f} ± {ratio[1]:.1f} moves of the expert,", end=" ")
    print(f"slowest {1000 * max(making):.0f} ms;", end=" ")
    clear = sum(move_puzzles.has_one_clear_answer(Advice(each)) for each in positions)
    print(f"{clear} of {PUZZLES} have one answer")
    for name, player in (("steady", steady), ("sharp", sharp)):
        print(f"  {name} solves {solved_by(player.choose_move, positions)}")


def measure_searches():
    searches = {
        "read the hand": watching.find_reading_puzzle,
        "memory": watching.find_memory_puzzle,
    }
    for name, search in searches.items():
        seconds = [timed(search, count(1001 * seed))[1] for seed in range(40)]
        print(f"{name}: mean {1000 * mean(seconds):.0f} ms, slowest {1000 * max(seconds):.0f} ms")


def main():
    counts = Counter(each.principle for each in move_puzzles.collection())
    print(counts.total(), "puzzles:", {str(each): counts[each] for each in Principle})
    random_puzzle_position(Theme.WHICH_DISCARD, Random(0))  # This loads the weights.
    for theme in Theme:
        measure(theme)
    measure_searches()


if __name__ == "__main__":
    main()
