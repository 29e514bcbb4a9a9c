"""Tests a million of the site's own deals for uniformity by card, position in the deck and seat."""

from math import sqrt
from statistics import NormalDist

import numpy as np

from game.engine.moves import Seat
from game.engine.state import deal
from tests.benchmarks import in_process

DEALS = 1_000_000


def chance_of(chi_squared, freedom):
    """Return the p-value of a chi-squared statistic, by Wilson and Hilferty's approximation."""
    spread = 2 / (9 * freedom)
    return 1 - NormalDist(1 - spread, sqrt(spread)).cdf((chi_squared / freedom) ** (1 / 3))


def p_values(shuffle, first_dealer, deals):
    places, held = np.zeros((52, 52)), np.zeros((2, 52))
    every, visitor_dealt = np.arange(52), 0
    for _ in range(deals):
        deck, dealer = shuffle(), first_dealer()
        places[[card.index for card in deck], every] += 1
        held += np.array([[hand.mask] for hand in deal(deck, dealer).held]) >> every & 1
        visitor_dealt += dealer is Seat.SOUTH

    def test(counts, mean, variance, freedom):
        # A deal contains each card exactly once, so the counts are not independent. The factor
        # 51/52 corrects for that.
        return chance_of(((counts - mean) ** 2).sum() / variance * 51 / 52, freedom)

    share = 10 / 52
    return {
        "each card in each position": test(places, deals / 52, deals / 52, 51 * 51),
        "each card in the visitor's hand": test(
            held[0], deals * share, deals * share * (1 - share), 51
        ),
        "each card by seat": test(held[0] - held[1], 0, deals * 2 * share, 51),
        "who deals first": 2 * NormalDist().cdf(-abs(2 * visitor_dealt - deals) / sqrt(deals)),
    }


def main():
    in_process.set_up()
    from game import services

    for name, p in p_values(services.shuffled_deck, services.first_dealer, DEALS).items():
        print(f"{name}: p = {p:.2f}")


if __name__ == "__main__":
    main()
