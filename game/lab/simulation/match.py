"""Thousands of games in step, on the simulator, which tests hold equal to the engine."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from game.engine.moves import Seat
from game.engine.rules import Rules
from game.lab.baselines import EAGER, Patient, Simple
from game.lab.bots import strategy_of
from game.lab.simulation.people import People
from game.lab.simulation.seating import AllAtOnce, Mixture, OneByOne
from game.lab.simulation.simulator import Seated, Tables, rule_rows, shuffled
from game.opponent.batch.knowledge import MIXED_FIELD, PERSON, BatchPlayer
from game.opponent.batch.masks import Ints
from game.opponent.batch.showdown import Ending, Results
from game.opponent.expert import network
from game.opponent.expert.valuation import Expert

Seater = Callable[[Tables], Seated]


def all_at_once(player: BatchPlayer) -> Seater:
    return lambda tables: AllAtOnce(player)


def player_named(name: str, rng: np.random.Generator) -> Seater:
    """A built-in player, a program, or the expert with a file of weights."""
    batch: dict[str, BatchPlayer]
    batch = {"simple": Simple(rng), "five": Simple(rng, 5), "patient": Patient(), "eager": EAGER}
    if name in batch:
        return all_at_once(batch[name])
    if name == PERSON:
        return lambda tables: People.varied(len(tables.decks), rng)
    if name == "expert" or name.endswith(".npz"):
        path = network.WEIGHTS if name == "expert" else Path(name)
        return all_at_once(Expert(network.load(path)))
    return lambda tables: OneByOne(strategy_of(name, Seat.SOUTH), tables)


class Match:
    """Games between a first and a second player. `told` is whom the first is told that it faces."""

    def __init__(
        self, rules: Rules, games: int, seed: int | np.random.Generator, told: int = MIXED_FIELD
    ) -> None:
        self.rules, self.told, self.rng = rules, told, np.random.default_rng(seed)
        self.first_deals, self.scores = np.arange(games) % 2 == 0, np.zeros((2, games), np.int64)
        self.won = np.zeros(games, np.int64)
        """1 where the first player has won, -1 where it has lost, and 0 where the game goes on."""

    @property
    def live(self) -> Ints:
        return np.flatnonzero(self.won == 0)

    def paired_decks(self) -> Ints:
        """Two games running share their decks, so each player gets the cards that the other had."""
        return shuffled(len(self.won) // 2, self.rng).repeat(2, axis=0)

    def play_hand(self, players: Sequence[Seater], decks: Ints) -> Results:
        """One hand of each game that goes on. Returns the first player's results."""
        live = self.live
        deals, decks = self.first_deals[live], decks[live]

        def by_side(by_player: Ints) -> Ints:
            return np.where(deals, by_player[::-1], by_player)

        needs = by_side(np.maximum(1, self.rules.target - self.scores[:, live]))
        against = by_side(np.array([[self.told], [MIXED_FIELD]]))
        tables = Tables(decks, needs, rule_rows(self.rules, decks), against)
        seated = [seat(tables) for seat in players]
        results = tables.play([Mixture(seated, who) for who in by_side(np.array([[0], [1]]))])
        points, endings = results = results.for_other_side(deals)
        self.scores[:, live] += np.maximum([points, -points], 0)
        self.first_deals[live] ^= endings != Ending.DEAD
        is_over = self.scores[:, live].max(axis=0) >= self.rules.target
        self.won[live] = np.sign(Ending.DEAD - endings) * is_over
        return results

    def play(self, players: Sequence[Seater]) -> list[float]:
        """The first player's share of each pair of games."""
        while len(self.live):
            self.play_hand(players, self.paired_decks())
        shares: list[float] = (self.won > 0).reshape(-1, 2).mean(axis=1).tolist()
        return shares
