"""Measures the puzzles. Given a number of hands, it first collects more from that many.

Collect again whenever the coach changes: game/coach/puzzles.txt then loses what is no longer a
puzzle, and is filled up.
"""

import sys
from collections import Counter
from dataclasses import replace
from itertools import count, pairwise
from random import Random
from statistics import mean
from time import process_time

from game.coach import hand_reading, memory, themed
from game.coach.advice import Advice, advise_all
from game.coach.themed import Puzzle, Theme, new_position, theme_of
from game.engine.melds import deadwood
from game.engine.moves import TAKE, Action, Seat
from game.engine.notation.short_form import RULES, write_short
from game.engine.state import deal
from game.lab.rivals import RIVALS
from game.opponent import expert, sharp, steady
from game.opponent.principles.keys import Principle
from tests.benchmarks.margins import mean_with_margin
from tests.helpers import ROOT, shuffled_deck, states_of

FILE = ROOT / "game" / "coach" / "puzzles.txt"
PUZZLES = 100
# No more than this many share a principle, a theme, an answer and a length of game.
MOST_ALIKE = {100: 60, 0: 40}
# This leaves a margin over the least mistake, for the expert's errors.
LEAST_COST = 2.5
MOST_RIGHT_ANSWERS = 2


def sound_moves(position):
    """`patient` is asked only about knocks, where it is the sound player who waits."""
    players = [steady.choose_move, sharp.choose_move]
    if theme_of(position) is Theme.KNOCK_OR_WAIT:
        players.append(RIVALS["patient"])
    return list(dict.fromkeys(player(position) for player in players))


def questions_in_a_hand(rng):
    """The positions of one hand in which the sound players disagree, or take, or knock."""
    target = rng.choice([0, 0, 100, 100, 100])
    scores = [(0, 0), (rng.randrange(90), rng.randrange(90)), rng.sample(range(88, 100), 2)]
    score = tuple(rng.choice(scores)) if target else (0, 0)
    first = deal(shuffled_deck(rng), Seat.NORTH, replace(RULES, target=target), score)
    players = sharp.choose_move, rng.choice([sharp, steady]).choose_move
    for state, following in pairwise(states_of(first, *players)):
        seat, move = state.public.to_move, following.public.history[-1].move
        position, other = state.position(seat), steady if players[seat] is players[0] else sharp
        if move == TAKE or move.action is Action.KNOCK or move != other.choose_move(position):
            yield Puzzle(None, None, None, target, write_short(position)).position


def puzzles_among(positions):
    positions = [each for each in positions if theme_of(each)]
    for advice in advise_all(positions):
        position = advice.position
        costly = [move for move in advice.ranked if advice.cost(move) >= LEAST_COST]
        if not costly or len(advice.ranked) - len(costly) > MOST_RIGHT_ANSWERS:
            continue
        best = advice.best
        if best.card and not deadwood(position.held - best.card):  # Nobody needs telling to go gin.
            continue
        missed = (advice.against(move) for move in sound_moves(position) if move in costly)
        for principle in (each.principle for each in missed if each.principle):
            if advice.teaching(principle).principle is principle:
                target = position.public.rules.target
                yield Puzzle(
                    principle, theme_of(position), best.action, target, write_short(position)
                )
                break


def collect(hands):
    old = themed.collection()
    rng, kept, alike = Random(str(old)), {}, Counter()

    def keep(positions):
        for puzzle in puzzles_among(positions):
            # Two turns of one hand would be nearly the same puzzle.
            opening = puzzle.principle, puzzle.short_form.split("-")[1][:8]
            if opening not in kept and alike[puzzle[:4]] < MOST_ALIKE[puzzle.target]:
                alike[puzzle[:4]] += 1
                kept[opening] = puzzle

    for start in range(0, len(old), 50):
        keep(each.position for each in old[start : start + 50])
    print(f"{len(kept)} of {len(old)} are still puzzles")
    for _ in range(hands // 10):
        keep(position for _ in range(10) for position in questions_in_a_hand(rng))
    FILE.write_text("".join(" ".join(map(str, each)) + "\n" for each in sorted(kept.values())))
    themed.collection.cache_clear()


def timed(function, *arguments):
    start = process_time()
    return function(*arguments), process_time() - start


def solved_by(player, positions):
    right = [100 * (not each.is_mistake(player(each.position))) for each in advise_all(positions)]
    return "{:.0f}% ± {:.0f}".format(*mean_with_margin(right))


def measure(theme):
    rng = Random("published")
    positions, making = zip(*(timed(new_position, theme, rng) for _ in range(PUZZLES)), strict=True)
    a_move = mean(timed(expert.choose_move, each)[1] for each in positions)
    ratio = mean_with_margin([each / a_move for each in making])
    print(f"{theme}: {ratio[0]:.1f} ± {ratio[1]:.1f} moves of the expert,", end=" ")
    print(f"slowest {1000 * max(making):.0f} ms;", end=" ")
    print(
        f"{sum(themed.is_clear(Advice(each)) for each in positions)} of {PUZZLES} have one answer"
    )
    for name, player in (("steady", steady), ("sharp", sharp)):
        print(f"  {name} solves {solved_by(player.choose_move, positions)}")


def measure_searches():
    for name, search in (("read the hand", hand_reading), ("memory", memory)):
        seconds = [timed(search.puzzle_among, count(1001 * seed))[1] for seed in range(40)]
        print(f"{name}: mean {1000 * mean(seconds):.0f} ms, slowest {1000 * max(seconds):.0f} ms")


def main(hands=0):
    if hands:
        collect(hands)
    counts = Counter(each.principle for each in themed.collection())
    print(counts.total(), "puzzles:", {str(each): counts[each] for each in Principle})
    new_position(Theme.WHICH_DISCARD, Random(0))  # This loads the weights.
    for theme in Theme:
        measure(theme)
    measure_searches()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
