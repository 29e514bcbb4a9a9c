"""Measures the analysis board's accuracy, and the processor time of its pages and of reviews.

Name any of `order`, `odds` and `cost` to run only those.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from random import Random
from statistics import mean, median
from time import process_time

import numpy as np

from game.coach.advice import Advice
from game.coach.analysis import advice_on_sketch, other_hand, plausible_orders
from game.engine import Rules
from game.engine.moves import Seat
from game.engine.notation.hand_code import write_code
from game.engine.notation.sketch import complete_sketch, sketch_of
from game.engine.position import legal_moves
from game.engine.public import Phase
from game.engine.state import deal
from game.lab.margins import mean_with_margin
from game.lab.playing import shuffled_deck, states_of
from game.opponent.batch.solver import useful_cards
from game.opponent.levels import LEVELS
from tests.benchmarks import hostile, in_process
from tests.benchmarks.appraisal import Comparison

HANDS_FOR_ORDER = 40
HANDS_FOR_ODDS = 400
GAMES_FOR_COST = 30
# Stated chances are grouped in bands of ten percentage points. Chances of this much or more are
# rare, so they share one band.
TOP_BAND_PERCENT = 70


def hands_against(level, hands):
    """Yield each hand's states in which South has a choice. South is `gentle` or `steady`."""
    rng = Random(f"board {level}")
    for number in range(hands):
        first = deal(shuffled_deck(rng), rng.choice(list(Seat)), Rules(target=rng.choice([0, 100])))
        states = states_of(first, LEVELS[("gentle", "steady")[number % 2]], LEVELS[level])
        yield [each for each in states if len(legal_moves(each.position(Seat.SOUTH))) > 1]


def without_order(position):
    return replace(sketch_of(position), order=(), drew=None)


def order():
    """Print the points lost by advice that lacks the order of play, as judged with that order.

    The decisions of one hand are correlated, so the margins treat each hand as one sample.
    """
    for level in LEVELS:
        hands, costs = [], []
        for number, states in enumerate(hands_against(level, HANDS_FOR_ORDER)):
            for position in (state.position(Seat.SOUTH) for state in states):
                guess = advice_on_sketch(complete_sketch(without_order(position)), level).best
                hands.append(number)
                costs.append(Advice(position, level).cost(guess))
        costs = np.array(costs)
        margin = 1.96 * np.sqrt((np.bincount(hands, costs - costs.mean()) ** 2).sum()) / len(costs)
        print(
            f"against {level}, advice with no order costs {costs.mean():.2f} ± {margin:.2f} points",
            f"a decision, over {len(costs)}; {100 * (costs >= 2).mean():.1f}% cost 2 or more",
            flush=True,
        )


def odds():
    """Print how well calibrated the stated chances are that the opponent holds or wants a card."""
    for level in LEVELS:
        found = defaultdict(list)
        for number, states in enumerate(hands_against(level, HANDS_FOR_ODDS)):
            discards = [each for each in states if each.public.phase is Phase.DISCARD]
            for state in discards[number // 2 % 2 :: 2]:
                position, theirs = state.position(Seat.SOUTH), state.held[Seat.NORTH]
                [wanted], _ = useful_cards(np.array([theirs.mask]))
                guessed = plausible_orders(complete_sketch(without_order(position)))
                for given, orders in (("with", [position]), ("without", guessed)):
                    for card, each in other_hand(orders, level).odds.items():
                        if 0 < each.holds < 100:
                            found[given, "holds"].append((number, each.holds, card in theirs))
                        if each.wants is not None and card not in theirs:
                            found[given, "wants"].append((number, each.wants, wanted[card.index]))
        for (given, name), rows in sorted(found.items()):
            hands, stated, real = np.array(rows).T
            tenths = np.minimum(stated, TOP_BAND_PERCENT) // 10
            bands = [
                Comparison.of(hands[at], stated[at] / 100, real[at])
                for at in (tenths == tenth for tenth in np.unique(tenths))
            ]
            print(f"against {level}, {name}, {given} the order:", *bands, sep="\n  ", flush=True)


def cost():
    """Print each page's processor time. The player is `gentle`, whose mistakes slow a review."""
    in_process.set_up()
    from django.utils.timezone import localdate

    from game import services
    from game.guards.idempotency import NO_FORM
    from game.store import current_game
    from game.web.board.url_fields import query_fields
    from tests.positions import session_of
    from tests.visitor import Visitor

    def time_page(name, path, fields=None):
        start = process_time()
        assert visitor.client.get(path, fields, follow=True).status_code == 200
        spent[name].append(process_time() - start)

    visitor, rng, games = Visitor(), Random("reviews"), []
    for number in range(1 + GAMES_FOR_COST):
        games.append(spent := defaultdict(list))
        first = deal(deck := shuffled_deck(rng), Seat.NORTH, Rules(target=100))
        saved = current_game.save_new_game(NO_FORM, None, "steady", deck, first, localdate())
        visitor.client.cookies["sessionid"] = session_of(saved.player)
        while True:
            positions = []
            while not saved.snapshot.result:
                positions.append(saved.snapshot.position)
                move = LEVELS["gentle"](positions[-1])
                saved = services.make_move(NO_FORM, saved, move, saved.hand.game.day)
            time_page("the table's page", "/")
            if positions and len(spent["a position"]) < 2:
                position, hand = rng.choice(positions), f"/hands/{saved.hand.pk}"
                time_page("a position", "/analyse", query_fields(without_order(position), "steady"))
                time_page("a hand's review", hand)
                time_page("a step of it", f"{hand}/{position.public.next_move_number}")
            if saved.snapshot.is_game_over:
                break
            saved = services.deal_next_hand(NO_FORM, saved, saved.hand.game.day)
        time_page("a game's review", f"/games/{saved.hand.game_id}/review")
        time_page("the same again", f"/games/{saved.hand.game_id}/review")
        longest = hostile.longest_hand(number)
        step = 1 + number * len(longest.moves) // (1 + GAMES_FOR_COST)
        time_page("a step of the longest sent deal", f"/sent/{write_code(longest)}/{step}")
    # The first game only warms the caches.
    for name in spent:
        ratios = [mean(game[name]) / median(game["the table's page"]) for game in games[1:]]
        each = median(seconds for game in games[1:] for seconds in game[name])
        print(
            "{}: {:.0f} ms, {:.1f} ± {:.1f} pages".format(
                name, 1000 * each, *mean_with_margin(ratios)
            )
        )


if __name__ == "__main__":
    parts = {each.__name__: each for each in (order, odds, cost)}
    for name in sys.argv[1:] or parts:
        parts[name]()
