"""Thousands of hands played in step. Side 0 is the non-dealer.

It knows the knock limit, the two bonuses and both deals, but neither big gin nor the fiftieth card.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from game.engine.cards import DECK
from game.engine.moves import DRAW, PASS, TAKE, Action, Move
from game.engine.public import FULL_STOCK
from game.engine.rules import DEAD_STOCK, HAND_SIZE, MAX_TAKES, Rules
from game.opponent.batch.knowledge import Knowledge, extend_trail
from game.opponent.batch.masks import Bools, Ints
from game.opponent.batch.showdown import Ending, Results, settle

# What `Tables.log` holds. A card's index stands for its discard, and -1 for no move.
MOVES = [*(Move(Action.DISCARD, card) for card in DECK), PASS, TAKE, DRAW, None]


class Seated(Protocol):
    """A batch player that is also told which tables it is deciding for."""

    def takes(self, tables: Ints, seats: Knowledge) -> Bools: ...

    def throws(self, tables: Ints, seats: Knowledge) -> tuple[Ints, Bools]: ...


class Draws(NamedTuple):
    """One side's draws in one turn, with the hand and the stock as they were before."""

    turn: int
    tables: Ints
    held: Ints
    stock: Ints
    card: Ints
    knock_limit: Ints


def shuffled(count: int, rng: np.random.Generator) -> Ints:
    return rng.permuted(np.tile(np.arange(len(DECK)), (count, 1)), axis=1)


def rule_rows(rules: Rules, decks: Ints) -> Ints:
    """A row each for the knock limit, the two bonuses and the eleven-card deal."""
    others = rules.gin_bonus, rules.undercut_bonus, rules.eleven_card_deal
    by_upcard = np.array([[rules.limit_with(card), *others] for card in DECK])
    return by_upcard[decks[:, 2 * HAND_SIZE]].T


class Tables:
    def __init__(self, decks: Ints, needs: Ints, rules: Ints, against: Ints) -> None:
        """`decks` has a row of card indexes a table, and `rules` is what `rule_rows` gives.

        `needs` and `against` have a row a side: its points to go, and whom it is told it faces.
        """
        count = len(decks)
        self.decks, self.rules, self.upcards = decks, rules, decks[:, 2 * HAND_SIZE]
        self.turn, self.live, self.takes = 0, np.arange(count), np.zeros(count, np.int64)
        self.results = Results(np.zeros(count, np.int64), np.full(count, Ending.DEAD))
        self.draws: list[Draws] = []
        self.log: list[Ints] = []
        self.sides = [Knowledge(*np.zeros((len(Knowledge._fields), count), np.int64)) for _ in "01"]
        has_eleven = rules[-1]
        for side, known in enumerate(self.sides):
            known.held[:] = (1 << decks[:, side * HAND_SIZE : (side + 1) * HAND_SIZE]).sum(axis=1)
            known.pile[:] = known.top[:] = (1 - has_eleven) << self.upcards
            known.stock[:], known.is_offer[:] = FULL_STOCK, 1 - has_eleven
            known.need[:], known.they_need[:] = needs[side], needs[1 - side]
            known.knock_limit[:], known.gin_bonus[:], known.undercut_bonus[:] = rules[:-1]
            known.against[:], known.is_one_hand[:] = against[side], needs.max(axis=0) == 1
        self.sides[0].held[:] |= has_eleven << self.upcards

    @property
    def mover_and_other(self) -> tuple[Knowledge, Knowledge]:
        return self.sides[self.turn % 2], self.sides[1 - self.turn % 2]

    def play(self, sides: Sequence[Seated]) -> Results:
        """Play every hand to its end, and return the non-dealers' results."""
        while len(live := self.live):
            player, (mine, _) = sides[self.turn % 2], self.mover_and_other
            if len(choosing := live[np.bitwise_count(mine.held[live]) == HAND_SIZE]):
                self._pick_up(choosing, player.takes(choosing, mine.select(choosing)))
            if len(moving := live[np.bitwise_count(mine.held[live]) > HAND_SIZE]):
                self.throw(moving, *player.throws(moving, mine.select(moving)))
            self.turn += 1
        return self.results

    def throw(self, tables: Ints, cards: Ints, knocks: Bools) -> None:
        (mine, theirs), ended = self.mover_and_other, tables[knocks]
        self._discard(mine, theirs, tables, cards)
        bonuses = mine.gin_bonus[ended], mine.undercut_bonus[ended]
        results = settle(mine.held[ended], theirs.held[ended], *bonuses)
        points, endings = results.for_other_side(self.turn % 2 == 1)
        self.results.points[ended], self.results.endings[ended] = points, endings
        is_dead = (mine.stock[tables] <= DEAD_STOCK) | (self.takes[tables] >= MAX_TAKES)
        self.live = np.setdiff1d(self.live, tables[knocks | is_dead], assume_unique=True)

    def _record(self, tables: Ints, moves: Ints) -> None:
        self.log.append(np.full(len(self.decks), -1))
        self.log[-1][tables] = moves

    def _pick_up(self, live: Ints, takes: Bools) -> None:
        mine, theirs = self.mover_and_other
        # A seat that passed has no `top`, so after two passes it can only draw.
        takes = takes & (mine.top[live] != 0)
        leaves = np.where(mine.is_offer[live], MOVES.index(PASS), MOVES.index(DRAW))
        self._record(live, np.where(takes, MOVES.index(TAKE), leaves))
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

    def _discard(self, mine: Knowledge, theirs: Knowledge, tables: Ints, cards: Ints) -> None:
        self._record(tables, cards)
        card = 1 << cards
        for field in (mine.held, mine.shown, theirs.they_hold):
            field[tables] &= ~card
        for field in (mine.pile, theirs.pile, theirs.they_threw):
            field[tables] |= card
        theirs.they_threw_without_drawing[tables] |= card * (mine.drawn[tables] == 0)
        trail = extend_trail(mine.own_trail[tables], cards)
        mine.own_trail[tables] = theirs.their_trail[tables] = trail
        theirs.top[tables] = card
        theirs.is_offer[tables] = mine.drawn[tables] = 0
        mine.turns[tables] += 1
