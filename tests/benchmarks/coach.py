"""Whether the coach tells good play from bad, and how long a review takes."""

from random import Random
from statistics import median
from time import perf_counter

from game.arena.players import BUILT_IN
from game.coach.review import mistakes_in, total_cost
from game.engine import Rules
from game.engine.moves import Seat
from game.engine.state import deal
from tests.benchmarks import in_process
from tests.benchmarks.margins import mean_with_margin
from tests.helpers import decisions_in, random_player, shuffled_deck, states_of

HANDS = 400


def hands_by(player):
    rng = Random("published")
    for number in range(HANDS):
        deck = shuffled_deck(rng)
        first = deal(deck, Seat(number % 2), Rules(target=100))
        yield deck, list(states_of(first, player, BUILT_IN["steady"]))


def judge(name, player):
    costs, points = [], []
    for _, states in hands_by(player):
        costs.append(total_cost(mistakes_in(decisions_in(states))))
        yours, theirs = states[-1].showdown().result.added_to((0, 0))
        points.append(yours - theirs)
    print(
        "{}: the coach finds {:.1f} ± {:.1f} a hand;".format(name, *mean_with_margin(costs)),
        end=" ",
    )
    print("it really scored {:+.1f} ± {:.1f}".format(*mean_with_margin(points)))


def time_reviews():
    in_process.set_up()
    from game.store import current
    from gin_site import limits
    from tests.positions import session_of
    from tests.visitor import Visitor

    def seconds(path):
        limits.STUDY.forget()
        start = perf_counter()
        assert visitor.client.get(path).status_code == 200
        return perf_counter() - start

    visitor, reviews, tables = Visitor(), [], []
    for deck, states in hands_by(BUILT_IN["gentle"]):
        saved = current.save_new_game(None, "steady", deck, states[-1])
        visitor.client.cookies["sessionid"] = session_of(saved.player)
        reviews.append(seconds(f"/hands/{saved.hand.pk}"))
        tables.append(seconds("/"))
    ratios = [review / table for review, table in zip(reviews, tables, strict=True)]
    print(
        f"a review: median {1000 * median(reviews):.0f} ms, slowest {1000 * max(reviews):.0f} ms;",
        end=" ",
    )
    print("{:.1f} ± {:.1f} times the table's page".format(*mean_with_margin(ratios)))


def main():
    judge("random", random_player(Random(0)))
    for name in ("gentle", "steady", "patient", "expert"):
        judge(name, BUILT_IN[name])
    time_reviews()


if __name__ == "__main__":
    main()
