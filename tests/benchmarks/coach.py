"""Whether the coach tells good play from bad."""

from random import Random

from game.coach.review import mistakes_in, total_cost
from game.engine import Rules
from game.engine.moves import Seat
from game.engine.state import deal
from game.lab.arena.players import BUILT_IN
from game.lab.margins import mean_with_margin
from game.lab.playing import decisions_in, shuffled_deck, states_of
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
        costs.append(total_cost(mistakes_in(decisions_in(states), "steady")))
        yours, theirs = states[-1].showdown().result.added_to((0, 0))
        points.append(yours - theirs)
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
