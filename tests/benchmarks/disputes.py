"""Two kinds of position in which published expert play keeps a card that our expert throws.

Both throws are played out, in a game to 100 at 0-0, against the hand that is really held.
"""

import sys

import numpy as np

from game.engine import Rules
from game.lab.training.seating import AllAtOnce
from game.lab.training.simulator import Tables, rule_rows, shuffled
from game.opponent.batch.masks import ACES, least_by_owner, meets
from game.opponent.batch.solver import solve
from game.opponent.expert.belief import infer
from game.opponent.expert.valuation import shortlist
from tests.benchmarks.margins import mean_with_margin
from tests.benchmarks.matches import expert_in
from tests.benchmarks.play_outs import gain_over

HANDS, COPIES = 1600, 8
KINGS, LATE = ACES << 12, 16


def low_cards(seats):
    """The cards in dispute, and whether the dispute has begun."""
    return solve(seats.held).loose & (ACES | ACES << 1), np.ones(len(seats.held), np.bool_)


def live_kings(seats):
    kings = solve(seats.held).loose & KINGS
    is_live = (np.bitwise_count(kings) == 2) & (np.bitwise_count(seats.unseen & KINGS) == 2)
    return kings * is_live, seats.stock <= LATE


def with_two_kings(decks):
    """The position is rare, so the non-dealer is dealt two kings."""
    for place, king in enumerate((12, 25)):
        decks[decks == king], decks[:, place] = decks[:, place].copy(), king
    return decks


class Doubter(AllAtOnce):
    """The expert, but it keeps the disputed cards until the dispute begins. Then it tries both."""

    def __new__(cls, expert, tables, disputed):
        self = super().__new__(cls, expert)
        self.tables, self.disputed, self.gains = tables, disputed, []
        self.is_tried = np.zeros(len(tables.decks), np.bool_)
        return self

    def throws(self, tables, seats):
        expert, (cards, has_begun) = self.player, self.disputed(seats)
        options = expert.weigh_throws(seats, infer(expert.networks.belief, seats), shortlist(seats))
        is_disputed = meets(cards[options.owner], 1 << options.card) & ~options.knocks
        own = options.best()
        keeping = least_by_owner(1000 * is_disputed - options.merit, options.owner)
        if (at := (own != keeping) & has_begun & ~self.is_tried[tables]).any():
            self.is_tried[tables[at]] = True
            both = [(options.card[each[at]], options.knocks[each[at]]) for each in (own, keeping)]
            self.gains += gain_over(expert, self.tables, tables[at], *both, COPIES)
        chosen = np.where(has_begun, own, keeping)
        return options.card[chosen], options.knocks[chosen]


def settle_dispute(name, decks, limits, disputed):
    expert, rules = expert_in(), rule_rows(Rules(), decks)
    rules[0] = limits
    tables = Tables(decks, np.full((2, 1), 100), rules, np.zeros((2, 1), np.int64))
    doubter = Doubter(expert, tables, disputed)
    tables.play([doubter, AllAtOnce(expert)])
    gain, margin = mean_with_margin(doubter.gains)
    print(f"{name} gains {gain:+.2f} ± {margin:.2f} points, in {len(doubter.gains):,} positions")


def main(hands=HANDS):
    rng = np.random.default_rng(4000)
    decks, limits = shuffled(hands, rng), rng.integers(2, 6, hands)
    settle_dispute("Under a limit of 2 to 5, throwing an ace or a deuce", decks, limits, low_cards)
    decks = with_two_kings(shuffled(6 * hands, rng))
    settle_dispute(f"With {LATE} or fewer in the stock, breaking live kings", decks, 10, live_kings)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
