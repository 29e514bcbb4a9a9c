"""Thousands of hands played in step. Side 0 is the non-dealer.

It knows the knock limit and the two bonuses, but neither big gin nor the fiftieth card.
"""

from typing import NamedTuple, Protocol

import numpy as np

from game.engine.cards import Cards
from game.engine.melds import arrange, is_set
from game.engine.public import FULL_STOCK
from game.engine.rules import DEAD_STOCK, HAND_SIZE, MAX_TAKES
from game.opponent.batch.knowledge import Knowledge, extend_trail
from game.opponent.batch.masks import Bools, Ints, extensions, has
from game.opponent.batch.solver import has_a_tie, solve
from game.opponent.expert.outlook import Ending, for_other_seat


class Side(Protocol):
    """A batch player that is also told which tables it is deciding for.

    `other_hands` is for labelling examples, never for choosing.
    """

    def takes(self, tables: Ints, seats: Knowledge, other_hands: Ints) -> Bools: ...

    def throws(self, tables: Ints, seats: Knowledge, other_hands: Ints) -> tuple[Ints, Bools]: ...


class Results(NamedTuple):
    """How hands ended for one side. Its points are negative where it lost."""

    points: Ints
    endings: Ints

    def for_other_side(self, where: Bools | bool = True) -> "Results":
        endings = np.where(where, for_other_seat(self.endings), self.endings)
        return Results(np.where(where, -self.points, self.points), endings)


class Draws(NamedTuple):
    """One side's draws in one turn, with the hand and the stock as they were before."""

    turn: int
    tables: Ints
    held: Ints
    stock: Ints
    card: Ints
    knock_limit: Ints


def settle(knockers: Ints, defenders: Ints, gin_bonus: Ints, undercut_bonus: Ints) -> Results:
    """The engine's `settle` for many knocks, as the knockers see them."""
    deadwood, least = solve(knockers).deadwood, solve(defenders).deadwood
    is_gin = deadwood == 0
    owner = np.flatnonzero(~is_gin)
    (runs, sets), kept = _laid_down(knockers[owner]), defenders[owner]
    while len(owner):  # Each round lays off one more card, in every way that it can.
        on_runs, on_sets = extensions(runs, sets)
        way, card = has((on_runs | on_sets) & kept).nonzero()
        owner, sets, kept = owner[way], sets[way], kept[way] ^ 1 << card
        runs = runs[way] | on_runs[way] & 1 << card
        np.minimum.at(least, owner, solve(kept).deadwood)
    lead = least - deadwood
    cases = [is_gin, lead > 0]
    return Results(
        lead + np.select(cases, [gin_bonus, 0], -undercut_bonus),
        np.select(cases, [Ending.WIN_BY_GIN, Ending.WIN_BY_KNOCK], Ending.LOSS_BY_UNDERCUT),
    )


def _laid_down(hands: Ints) -> tuple[Ints, Ints]:
    """The cards in runs and in sets. Of equally cheap arrangements, the engine chooses one."""
    solved = solve(hands)
    runs, sets = solved.runs, hands & ~solved.outside_sets
    for at in np.flatnonzero(has_a_tie(hands)):
        melds = arrange(Cards(int(hands[at]))).melds
        runs[at] = sum(meld.mask for meld in melds if not is_set(meld))
        sets[at] = sum(meld.mask for meld in melds if is_set(meld))
    return runs, sets


class Tables:
    def __init__(self, decks: Ints, needs: Ints, rules: Ints) -> None:
        """`decks` has a row of card indexes a table, and `needs` a row of points to go a side.

        `rules` has a row each for the knock limits, the gin bonuses and the undercut bonuses.
        """
        self.decks, self.takes = decks, np.zeros(len(decks), np.int64)
        self.turn = 0
        self.draws: list[Draws] = []
        self.sides = [
            Knowledge(*np.zeros((len(Knowledge._fields), len(decks)), np.int64)) for _ in "01"
        ]
        for side, known in enumerate(self.sides):
            known.held[:] = (1 << decks[:, side * HAND_SIZE : (side + 1) * HAND_SIZE]).sum(axis=1)
            known.pile[:] = known.top[:] = 1 << decks[:, 2 * HAND_SIZE]
            known.stock[:], known.is_offer[:] = FULL_STOCK, 1
            known.need[:], known.they_need[:] = needs[side], needs[1 - side]
            known.knock_limit[:], known.gin_bonus[:], known.undercut_bonus[:] = rules

    def play(self, sides: list[Side]) -> Results:
        """Play every hand to its end, and return the non-dealers' results."""
        live = np.arange(len(self.decks))
        points, endings = np.zeros_like(live), np.full_like(live, Ending.DEAD)
        while len(live):
            side = self.turn % 2
            mine, theirs = self.sides[side], self.sides[1 - side]
            moving = self._pick_up(sides[side], mine, theirs, live)
            if len(moving):
                cards, knocks = sides[side].throws(moving, mine.select(moving), theirs.held[moving])
                self._throw(mine, theirs, moving, cards)
                ended = moving[knocks]
                bonuses = mine.gin_bonus[ended], mine.undercut_bonus[ended]
                results = settle(mine.held[ended], theirs.held[ended], *bonuses)
                points[ended], endings[ended] = results.for_other_side(side == 1)
                is_dead = (mine.stock[moving] <= DEAD_STOCK) | (self.takes[moving] >= MAX_TAKES)
                live = np.setdiff1d(live, moving[knocks | is_dead], assume_unique=True)
            self.turn += 1
        return Results(points, endings)

    def _pick_up(self, player: Side, mine: Knowledge, theirs: Knowledge, live: Ints) -> Ints:
        """Take, draw or pass. Returns the tables that now have a card to throw."""
        # A seat that passed has no `top`, so after two passes it can only draw.
        takes = player.takes(live, mine.select(live), theirs.held[live]) & (mine.top[live] != 0)
        took, left = live[takes], live[~takes]
        drew = left[mine.is_offer[left] == 0]
        self.takes[took] += 1

        card = mine.top[took]
        for field in (mine.held, mine.shown, mine.pile, theirs.pile, theirs.they_hold):
            field[took] ^= card
        theirs.they_took_last_turn[live] = mine.top[live] * takes
        theirs.they_declined[left] |= mine.top[left]
        mine.top[left] = mine.is_offer[live] = 0

        card, stock = self.decks[drew, -mine.stock[drew]], (mine.unseen & ~theirs.held)[drew]
        limit = mine.knock_limit[drew]
        self.draws.append(Draws(self.turn, drew, mine.held[drew], stock, card, limit))
        mine.drawn[drew] = 1 << card
        mine.held[drew] |= 1 << card
        mine.stock[drew] = theirs.stock[drew] = mine.stock[drew] - 1
        return np.sort(np.concatenate([took, drew]))

    def _throw(self, mine: Knowledge, theirs: Knowledge, tables: Ints, cards: Ints) -> None:
        card = 1 << cards
        for field in (mine.held, mine.shown, theirs.they_hold):
            field[tables] &= ~card
        for field in (mine.pile, theirs.pile, theirs.they_threw):
            field[tables] |= card
        theirs.they_threw_after_taking[tables] |= card * (mine.drawn[tables] == 0)
        trail = extend_trail(mine.own_trail[tables], cards)
        mine.own_trail[tables] = theirs.their_trail[tables] = trail
        theirs.top[tables] = card
        theirs.is_offer[tables] = mine.drawn[tables] = 0
        mine.turns[tables] += 1
