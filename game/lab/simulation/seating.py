"""Ways to seat a player at the simulator's tables."""

from typing import NamedTuple

import numpy as np

from game.engine.cards import DECK, Cards
from game.engine.moves import TAKE, Action, Move, Seat
from game.engine.position import Position
from game.engine.public import PublicState, advance, at_the_deal
from game.engine.rules import ONE_HAND, Rules
from game.lab.simulation.simulator import MOVES, Seated, Tables
from game.opponent.batch.knowledge import BatchPlayer, Knowledge
from game.opponent.batch.masks import Bools, Ints
from game.opponent.levels import Strategy


class AllAtOnce(NamedTuple):
    player: BatchPlayer

    def takes(self, tables: Ints, seats: Knowledge) -> Bools:
        return self.player.takes(seats)

    def throws(self, tables: Ints, seats: Knowledge) -> tuple[Ints, Bools]:
        return self.player.throws(seats)


class OneByOne:
    """A level or a program, which is handed the engine's own position at each table."""

    def __init__(self, strategy: Strategy, tables: Tables) -> None:
        self.strategy, self.tables = strategy, tables
        self._followed: dict[int, tuple[PublicState, int]] = {}

    def takes(self, tables: Ints, seats: Knowledge) -> Bools:
        return np.array([move == TAKE for move in self._moves(tables, seats)])

    def throws(self, tables: Ints, seats: Knowledge) -> tuple[Ints, Bools]:
        moves = self._moves(tables, seats)
        cards = np.array([move.card.index for move in moves if move.card])
        return cards, np.array([move.action is Action.KNOCK for move in moves])

    def _moves(self, tables: Ints, seats: Knowledge) -> list[Move]:
        moves = []
        for table, held, drawn in np.column_stack([tables, seats.held, seats.drawn]).tolist():
            public = self._public(table)
            new_card = DECK[drawn.bit_length() - 1] if drawn else public.just_taken
            moves.append(self.strategy(Position(public.to_move, public, Cards(held), new_card)))
        return moves

    def _public(self, table: int) -> PublicState:
        public, read = self._followed.get(table) or (self._dealt(table), 0)
        for moves in self.tables.log[read:]:
            if move := MOVES[moves[table]]:
                public = advance(public, move)
        self._followed[table] = public, len(self.tables.log)
        return public

    def _dealt(self, table: int) -> PublicState:
        """South is the non-dealer. The target is the least that fits the points to go."""
        limit, gin, undercut, has_eleven = self.tables.rules[:, table].tolist()
        south, north = (int(side.need[table]) for side in self.tables.sides)
        target = max(south, north)
        rules = Rules(
            target=target if target > 1 else ONE_HAND,
            knock_limit=limit,
            gin_bonus=gin,
            undercut_bonus=undercut,
            eleven_card_deal=bool(has_eleven),
        )
        upcard = None if has_eleven else DECK[self.tables.upcards[table]]
        return at_the_deal(upcard, Seat.NORTH, rules, (target - south, target - north))


class Mixture(NamedTuple):
    """One side of all the tables. `who` gives the number of the player at each."""

    players: list[Seated]
    who: Ints

    def takes(self, tables: Ints, seats: Knowledge) -> Bools:
        takes = np.zeros(len(tables), np.bool_)
        for number in np.unique(self.who[tables]):
            at = self.who[tables] == number
            takes[at] = self.players[number].takes(tables[at], seats.select(at))
        return takes

    def throws(self, tables: Ints, seats: Knowledge) -> tuple[Ints, Bools]:
        cards, knocks = np.zeros_like(tables), np.zeros(len(tables), np.bool_)
        for number in np.unique(self.who[tables]):
            at = self.who[tables] == number
            cards[at], knocks[at] = self.players[number].throws(tables[at], seats.select(at))
        return cards, knocks
