"""Whether the coach tells good play from bad, and how long a review takes."""

from random import Random
from statistics import median
from time import process_time

from game.coach.review import mistakes_in, total_cost
from game.engine import Rules
from game.engine.moves import Seat
from game.engine.state import deal
from game.guards.once import NO_FORM
from game.lab.arena.players import BUILT_IN
from tests.benchmarks import in_process
from tests.benchmarks.margins import mean_with_margin
from tests.helpers import decisions_in, random_player, shuffled_deck, states_of

HANDS, GAMES = 200, 30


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


def time_reviews():
    """`gentle` makes the most mistakes, so its hands take longest to review."""
    in_process.set_up()
    from game import services
    from game.guards import limits
    from game.store import current
    from tests.positions import session_of
    from tests.visitor import Visitor

    def seconds(path):
        for limit in (limits.STUDY, limits.RECORDS):
            limit.forget()
        start = process_time()
        assert visitor.client.get(path).status_code == 200
        return process_time() - start

    visitor, rng, times = Visitor(), Random("reviews"), {"hand": [], "game": [], "table": []}
    for _ in range(GAMES):
        deck = shuffled_deck(rng)
        saved = current.save_new_game(
            NO_FORM, None, "steady", deck, deal(deck, Seat.NORTH, Rules(target=100))
        )
        visitor.client.cookies["sessionid"] = session_of(saved.player)
        while True:
            while not saved.snapshot.result:
                saved = services.make_move(
                    NO_FORM, saved, BUILT_IN["gentle"](saved.snapshot.position)
                )
            times["hand"].append(seconds(f"/hands/{saved.hand.pk}"))
            times["table"].append(seconds("/"))
            if saved.snapshot.is_game_over:
                break
            saved = services.deal_next_hand(NO_FORM, saved)
        times["game"].append(seconds(f"/games/{saved.hand.game_id}/review"))
    table = median(times.pop("table"))
    for name, each in times.items():
        print(
            f"{len(each)} reviews of a {name}: median {1000 * median(each):.0f} ms,",
            f"slowest {1000 * max(each):.0f} ms;",
            "{:.0f} ± {:.0f} times the table's page".format(
                *mean_with_margin([one / table for one in each])
            ),
        )


def main():
    judge("random", random_player(Random(0)))
    for name in ("gentle", "steady", "sharp", "expert"):
        judge(name, BUILT_IN[name])
    time_reviews()


if __name__ == "__main__":
    main()
