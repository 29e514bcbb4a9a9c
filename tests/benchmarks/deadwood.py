"""Times the engine's least-deadwood solver against OpenSpiel's C++ solver, on the same hands."""

from random import Random
from time import process_time

from game.engine import deadwood
from game.lab.margins import mean_with_margin
from tests.helpers import meld_heavy_hand, random_hand
from tests.open_spiel import UTILS, card_ids

ROUNDS = 30
HANDS = 5000


def timed(solve, hands):
    start = process_time()
    answers = list(map(solve, hands))
    return process_time() - start, answers


def speed_ratio(hands, ours_first):
    # The hands are converted to each solver's own format before the timing starts.
    runs = [(deadwood, hands), (UTILS.min_deadwood, [card_ids(hand) for hand in hands])]
    order = 1 if ours_first else -1
    (ours, answers), (theirs, expected) = [timed(*run) for run in runs[::order]][::order]
    assert answers == expected
    return theirs / ours


def main():
    rng = Random(0)
    for name, make_hand in (("random", random_hand), ("meld-heavy", meld_heavy_hand)):
        ratios = [
            speed_ratio([make_hand(rng) for _ in range(HANDS)], ours_first=number % 2)
            for number in range(ROUNDS)
        ]
        ratio, margin = mean_with_margin(ratios)
        print(f"deadwood, {name} hands: {ratio:.2f} ± {margin:.2f} times OpenSpiel's speed")


if __name__ == "__main__":
    main()
