"""Compares the cost that the coach finds in each player's moves with the points that it wins."""

from random import Random

from game.engine import Rules
from game.engine.moves import Seat
from game.engine.state import deal
from game.lab.margins import mean_with_margin
from game.lab.playing import shuffled_deck, states_of
from game.lab.refit import marks
from game.lab.rivals import BUILT_IN
from tests.helpers import random_player

HANDS = 200


def hands_by(player):
    rng = Random("published")
    for number in range(HANDS):
        deck = shuffled_deck(rng)
        first = deal(deck, Seat(number % 2), Rules(target=100))
        yield deck, list(states_of(first, player, BUILT_IN["steady"]))


def judge(name, player):
    costs, points = [], []
    for _, states in hands_by(player):
        performance, _ = marks.judge(states, "steady")
        costs.append(performance.cost)
        points.append(performance.points)
    print(
        "{}: the coach finds {:.1f} ± {:.1f} a hand;".format(name, *mean_with_margin(costs)),
        end=" ",
    )
    print("it really scored {:+.1f} ± {:.1f}".format(*mean_with_margin(points)))


def main():
    judge("random", random_player(Random(0)))
    for name in ("gentle", "steady", "sharp", "expert"):
        judge(name, BUILT_IN[name])


if __name__ == "__main__":
    main()
