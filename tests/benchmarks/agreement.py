"""Measures how often the expert's two figures for knocking versus playing on disagree, at 0-0.

One figure is the stated cost of the worse move. The other is the gap in expected points.
"""

from random import Random

from game.engine import Rules
from game.engine.moves import Action, Seat
from game.engine.position import goes_gin, legal_moves
from game.engine.state import deal
from game.lab.margins import mean_with_margin
from game.lab.playing import shuffled_deck, states_of
from game.lab.workers import parallel_map
from game.opponent import expert, sharp
from game.opponent.batch.observations import OPPONENTS
from tests.helpers import decisions_in

HANDS = 500
# A choice is counted only if the cost or the gap exceeds this many points. The two figures disagree
# if they differ by more than this.
THRESHOLD_POINTS = 2


def may_knock_or_wait(position):
    knocks = [move for move in legal_moves(position) if move.action is Action.KNOCK]
    return knocks and not any(goes_gin(position, move) for move in knocks)


def disagreements(against):
    """Return 100 for each choice where the two figures disagree, and 0 for each other."""
    rng = Random("agreement")
    positions, flags = [], []
    for number in range(HANDS):
        first = deal(shuffled_deck(rng), Seat(number % 2), Rules(target=100))
        decisions = decisions_in(list(states_of(first, sharp.choose_move, sharp.choose_move)))
        positions += [view for view, _ in decisions if may_knock_or_wait(view)][:1]
    for moves in expert.appraise_all(positions, against):
        best, *others = moves
        other = moves[next(move for move in others if move.action is not best.action)]
        gap = moves[best].points - other.points
        if max(abs(gap), other.cost) > THRESHOLD_POINTS:
            flags.append(100 * (abs(gap - other.cost) > THRESHOLD_POINTS))
    return flags


def main():
    for against, flags in zip(OPPONENTS, parallel_map(disagreements, OPPONENTS), strict=True):
        share, margin = mean_with_margin(flags)
        print(f"{against or 'a mixed field'}: {share:.0f}% ± {margin:.0f} of {len(flags)} choices")


if __name__ == "__main__":
    main()
