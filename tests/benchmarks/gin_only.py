"""Whether `sharp` can be exploited by a player who never knocks except for gin."""

from functools import partial
from random import Random

from game.engine import Rules
from game.engine.melds import deadwood
from game.engine.moves import Action, Move, Seat
from game.engine.position import objection
from game.engine.state import deal
from game.lab.margins import mean_with_margin
from game.lab.playing import result_of, shuffled_deck, states_of
from game.lab.workers import parallel_map
from game.opponent.levels import LEVELS

HANDS, LATE_STOCK = 3000, 18


def for_gin_only(level, position):
    """Return the level's move, but turn a knock that is not gin into a discard where possible."""
    move = LEVELS[level](position)
    if move.action is not Action.KNOCK or not deadwood(position.held - move.card):
        return move
    discard = Move(Action.DISCARD, move.card)
    return move if position.public.is_last_turn or objection(position, discard) else discard


def hand_against_sharp(level, number):
    """Return the level's net points, and whether `sharp` knocked late in the hand without gin."""
    first = deal(shuffled_deck(Random(f"gin only {number}")), Seat(number % 2), Rules(target=100))
    *_, last = states_of(first, partial(for_gin_only, level), LEVELS["sharp"])
    yours, theirs = result_of(last).added_to((0, 0))
    step = last.public.history[-1]
    knocked = (step.seat, step.action) == (Seat.NORTH, Action.KNOCK)
    is_late = knocked and last.public.stock_count < LATE_STOCK
    return yours - theirs, is_late and deadwood(last.held[Seat.NORTH]) > 0


def main():
    for level in ("steady", "sharp", "expert"):
        hands = parallel_map(partial(hand_against_sharp, level), range(HANDS), chunk=50)
        points, late = zip(*hands, strict=True)
        mean, margin = mean_with_margin(points)
        print(
            f"{level} for gin only: {mean:+.1f} ± {margin:.1f} points a hand;",
            f"sharp knocked with under {LATE_STOCK} in the stock in {sum(late)} of {HANDS:,}",
        )


if __name__ == "__main__":
    main()
