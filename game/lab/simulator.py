"""Plays thousands of hands side by side on NumPy arrays. Tests check it against the engine.

It supports the knock limit, the gin and undercut bonuses and the eleven-card deal, but neither big
gin nor the fiftieth card. Side 0 is the non-dealer at every table.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.engine.cards import DECK, Cards
from game.engine.moves import DRAW, PASS, TAKE, Action, Move, Seat
from game.engine.position import Position
from game.engine.public import FULL_STOCK, PublicState, advance, at_the_deal
from game.engine.rules import DEAD_STOCK, HAND_SIZE, MAX_TAKES, ONE_HAND, Rules
from game.lab.bots import strategy_of
from game.lab.people import People
from game.lab.rivals import EAGER, Patient, Simple
from game.opponent.batch.masks import Bools, Ints, select
from game.opponent.batch.observations import (
    PERSON,
    UNKNOWN_OPPONENT,
    BatchPolicy,
    Observations,
    extend_history,
)
from game.opponent.batch.showdown import Ending, Results, settle
from game.opponent.expert import network, trained
from game.opponent.expert.policy import Expert
from game.opponent.levels import Strategy

# `Tables.log` holds indexes into this list, so a discard is its card's index and no move is -1.
_MOVES = [*(Move(Action.DISCARD, card) for card in DECK), PASS, TAKE, DRAW, None]


class Draws(NamedTuple):
    """The draws from the stock in one turn. `held` and `stock` are masks from before the draw."""

    turn: int
    tables: Ints
    held: Ints
    stock: Ints
    card: Ints
    knock_limit: Ints


def shuffled_decks(count: int, rng: np.random.Generator) -> Ints:
    return rng.permuted(np.tile(np.arange(len(DECK)), (count, 1)), axis=1)


def rule_rows(rules: Rules, decks: Ints) -> Ints:
    """Return (4, tables): the knock limit, gin bonus, undercut bonus and eleven-card deal flag."""
    others = rules.gin_bonus, rules.undercut_bonus, rules.eleven_card_deal
    by_upcard = np.array([[rules.limit_with(card), *others] for card in DECK])
    return by_upcard[decks[:, 2 * HAND_SIZE]].T


class Tables:
    """One hand at each of many tables, kept as the observations of its two sides."""

    def __init__(self, decks: Ints, to_go: Ints, rules: Ints, opponent_kinds: Ints) -> None:
        """Deal `decks`, a row a table. `rules` is from `rule_rows`; the rest have a row a side."""
        count = len(decks)
        self.decks = decks
        self.rules = rules
        self.upcards = decks[:, 2 * HAND_SIZE]
        self.turn = 0
        self.in_play = np.arange(count)  # The tables whose hand has not ended.
        self.take_counts = np.zeros(count, np.int64)
        self.results = Results(np.zeros(count, np.int64), np.full(count, Ending.DEAD))
        self.draws: list[Draws] = []
        self.log: list[Ints] = []
        fields = np.zeros((2, len(Observations._fields), count), np.int64)
        self.sides = [Observations(*side_fields) for side_fields in fields]
        has_eleven = rules[-1]
        for side, obs in enumerate(self.sides):
            obs.held[:] = (1 << decks[:, side * HAND_SIZE : (side + 1) * HAND_SIZE]).sum(axis=1)
            obs.pile[:] = obs.top[:] = (1 - has_eleven) << self.upcards
            obs.stock_count[:] = FULL_STOCK
            obs.is_offer[:] = 1 - has_eleven
            obs.to_go[:], obs.opponent_to_go[:] = to_go[side], to_go[1 - side]
            obs.knock_limit[:], obs.gin_bonus[:], obs.undercut_bonus[:] = rules[:-1]
            obs.opponent_kind[:] = opponent_kinds[side]
            obs.is_one_hand[:] = to_go.max(axis=0) == 1
            obs.table[:] = np.arange(count)
        self.sides[0].held[:] |= has_eleven << self.upcards

    @property
    def waiting_side(self) -> Observations:
        return self.sides[1 - self.turn % 2]

    def play(self, policies: Sequence[BatchPolicy]) -> Results:
        """Play every hand to its end, with one policy a side. Return the non-dealers' results."""
        while len(live := self.in_play):
            policy, mover = policies[self.turn % 2], self.sides[self.turn % 2]
            if len(tables := live[np.bitwise_count(mover.held[live]) == HAND_SIZE]):
                self._pick_up(mover, tables, policy.choose_takes(select(mover, tables)))
            if len(tables := live[np.bitwise_count(mover.held[live]) > HAND_SIZE]):
                self._discard(mover, tables, *policy.choose_discards(select(mover, tables)))
            self.turn += 1
        return self.results

    def _record(self, tables: Ints, moves: Ints) -> None:
        self.log.append(np.full(len(self.decks), -1))
        self.log[-1][tables] = moves

    def _pick_up(self, mine: Observations, tables: Ints, takes: Bools) -> None:
        theirs = self.waiting_side
        # A player who passed has no `top`, so after two passes they can only draw.
        takes = takes & (mine.top[tables] != 0)
        leaves = np.where(mine.is_offer[tables], _MOVES.index(PASS), _MOVES.index(DRAW))
        self._record(tables, np.where(takes, _MOVES.index(TAKE), leaves))
        took, left = tables[takes], tables[~takes]
        drew = left[mine.is_offer[left] == 0]
        self.take_counts[took] += 1

        for field in (mine.held, mine.revealed, mine.pile, theirs.pile, theirs.opponent_known):
            field[took] ^= mine.top[took]
        theirs.opponent_took_last_turn[tables] = mine.top[tables] * takes
        theirs.opponent_declined[left] |= mine.top[left]
        mine.top[left] = mine.is_offer[tables] = 0

        card = self.decks[drew, -mine.stock_count[drew]]
        stock = (mine.unseen & ~theirs.held)[drew]
        limit = mine.knock_limit[drew]
        self.draws.append(Draws(self.turn, drew, mine.held[drew], stock, card, limit))
        mine.drawn[drew] = 1 << card
        mine.held[drew] |= 1 << card
        mine.stock_count[drew] = theirs.stock_count[drew] = mine.stock_count[drew] - 1

    def _discard(self, mine: Observations, tables: Ints, cards: Ints, knocks: Bools) -> None:
        theirs = self.waiting_side
        self._record(tables, cards)
        mask = 1 << cards
        for field in (mine.held, mine.revealed, theirs.opponent_known):
            field[tables] &= ~mask
        for field in (mine.pile, theirs.pile, theirs.opponent_discarded):
            field[tables] |= mask
        theirs.opponent_discarded_without_drawing[tables] |= mask * (mine.drawn[tables] == 0)
        history = extend_history(mine.own_history[tables], cards)
        mine.own_history[tables] = theirs.opponent_history[tables] = history
        theirs.top[tables] = mask
        theirs.is_offer[tables] = mine.drawn[tables] = 0
        mine.turns[tables] += 1

        ended = tables[knocks]
        bonuses = mine.gin_bonus[ended], mine.undercut_bonus[ended]
        results = settle(mine.held[ended], theirs.held[ended], *bonuses)
        points, endings = results.for_opponent(self.turn % 2 == 1)
        self.results.points[ended], self.results.endings[ended] = points, endings
        is_dead = (mine.stock_count[tables] <= DEAD_STOCK) | (self.take_counts[tables] >= MAX_TAKES)
        self.in_play = np.setdiff1d(self.in_play, tables[knocks | is_dead], assume_unique=True)


class StrategyAdapter:
    """Makes a batch policy of an ordinary strategy, by rebuilding the engine's positions."""

    def __init__(self, strategy: Strategy, tables: Tables) -> None:
        self.strategy = strategy
        self.tables = tables
        # For each table, its public state and how many entries of the log that state includes.
        self._replayed: dict[int, tuple[PublicState, int]] = {}

    def choose_takes(self, obs: Observations) -> Bools:
        return np.array([move == TAKE for move in self._choose_moves(obs)])

    def choose_discards(self, obs: Observations) -> tuple[Ints, Bools]:
        moves = self._choose_moves(obs)
        cards = np.array([move.card.index for move in moves if move.card])
        return cards, np.array([move.action is Action.KNOCK for move in moves])

    def _choose_moves(self, obs: Observations) -> list[Move]:
        moves = []
        for table, held, drawn in np.column_stack([obs.table, obs.held, obs.drawn]).tolist():
            public, replayed = self._replayed.get(table) or (self._state_at_deal(table), 0)
            for entry in self.tables.log[replayed:]:
                if move := _MOVES[entry[table]]:
                    public = advance(public, move)
            self._replayed[table] = public, len(self.tables.log)
            new_card = DECK[drawn.bit_length() - 1] if drawn else public.just_taken
            moves.append(self.strategy(Position(public.to_move, public, Cards(held), new_card)))
        return moves

    def _state_at_deal(self, table: int) -> PublicState:
        """Make South the non-dealer, in a game to the lowest target that fits the points to go."""
        limit, gin, undercut, has_eleven = self.tables.rules[:, table].tolist()
        south, north = (int(side.to_go[table]) for side in self.tables.sides)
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


class PolicyByTable(NamedTuple):
    """A batch policy that hands each table's decisions to one of several other policies."""

    policies: list[BatchPolicy]
    assignments: Ints  # For each table, an index into `policies`.

    def choose_takes(self, obs: Observations) -> Bools:
        takes = np.zeros(len(obs.table), np.bool_)
        for index in np.unique(self.assignments[obs.table]):
            rows = self.assignments[obs.table] == index
            takes[rows] = self.policies[index].choose_takes(select(obs, rows))
        return takes

    def choose_discards(self, obs: Observations) -> tuple[Ints, Bools]:
        cards, knocks = np.zeros_like(obs.table), np.zeros(len(obs.table), np.bool_)
        for index in np.unique(self.assignments[obs.table]):
            rows = self.assignments[obs.table] == index
            cards[rows], knocks[rows] = self.policies[index].choose_discards(select(obs, rows))
        return cards, knocks


def policy_named(name: str, rng: np.random.Generator, tables: Tables) -> BatchPolicy:
    """Return the policy for a built-in player, "person", a bot's command or a file of weights."""
    if name == PERSON:
        return People(len(tables.decks), rng)
    if name.endswith(".npz"):
        return Expert(network.load(Path(name)))
    # `trained` caches the shipped weights, so call it only if needed: a refit replaces their file.
    if name == "expert":
        return trained()
    vectorised: dict[str, BatchPolicy] = {
        "simple": Simple(rng),
        "five": Simple(rng, 5),
        "patient": Patient(),
        "eager": EAGER,
    }
    return vectorised.get(name) or StrategyAdapter(strategy_of(name, Seat.SOUTH), tables)


class Match:
    """Many games between two players. Only the first is told its `opponent_kind`."""

    def __init__(
        self,
        rules: Rules,
        games: int,
        seed: int | np.random.Generator,
        opponent_kind: int = UNKNOWN_OPPONENT,
    ) -> None:
        self.rules = rules
        self.opponent_kinds = np.array([[opponent_kind], [UNKNOWN_OPPONENT]])
        self.rng = np.random.default_rng(seed)
        self.first_is_dealer = np.arange(games) % 2 == 0
        self.scores = np.zeros((2, games), np.int64)
        # 1 where the first player has won the game, -1 where it has lost, and 0 until then.
        self.won = np.zeros(games, np.int64)

    @property
    def in_play(self) -> Ints:
        return np.flatnonzero(self.won == 0)

    def paired_decks(self) -> Ints:
        """Give each pair of games the same deck, so each player gets the cards the other had."""
        return shuffled_decks(len(self.won) // 2, self.rng).repeat(2, axis=0)

    def play_hand(self, players: Sequence[Callable[[Tables], BatchPolicy]], decks: Ints) -> Results:
        """Play one hand of each unfinished game, and return the first player's results."""
        live = self.in_play
        is_dealer = self.first_is_dealer[live]

        def by_side(by_player: Ints) -> Ints:
            return np.where(is_dealer, by_player[::-1], by_player)

        to_go = by_side(np.maximum(1, self.rules.target - self.scores[:, live]))
        rules = rule_rows(self.rules, decks[live])
        tables = Tables(decks[live], to_go, rules, by_side(self.opponent_kinds))
        policies = [make_policy(tables) for make_policy in players]
        sides = [PolicyByTable(policies, side) for side in by_side(np.array([[0], [1]]))]
        points, endings = results = tables.play(sides).for_opponent(is_dealer)
        self.scores[:, live] += np.maximum([points, -points], 0)
        self.first_is_dealer[live] ^= endings != Ending.DEAD
        is_over = self.scores[:, live].max(axis=0) >= self.rules.target
        self.won[live] = np.sign(Ending.DEAD - endings) * is_over
        return results
