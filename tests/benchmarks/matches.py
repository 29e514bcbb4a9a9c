"""Thousands of games in step, on training's simulator, which tests hold equal to the engine."""

from pathlib import Path

import numpy as np

from game.engine.moves import Seat
from game.lab.arena.players import strategy_of
from game.lab.baselines import EAGER, Patient, Simple
from game.lab.training import compiled
from game.lab.training.schedule import starting_from
from game.lab.training.seating import AllAtOnce, Mixture, OneByOne
from game.lab.training.simulator import Tables, rule_rows, shuffled
from game.opponent.batch.knowledge import MIXED_FIELD
from game.opponent.expert import Ending, network
from game.opponent.expert.valuation import Expert


def expert_in(path=network.WEIGHTS):
    return Expert(starting_from(path), compiled.describe_hands)


def all_at_once(player):
    return lambda tables: AllAtOnce(player)


def player_named(name, rng):
    """A function that seats a built-in player, a program, or the expert with a file of weights."""
    batch = {"simple": Simple(rng), "five": Simple(rng, 5), "patient": Patient(), "eager": EAGER}
    if name in batch:
        return all_at_once(batch[name])
    if name == "expert" or name.endswith(".npz"):
        return all_at_once(expert_in(network.WEIGHTS if name == "expert" else Path(name)))
    return lambda tables: OneByOne(strategy_of(name, Seat.SOUTH), tables)


class Match:
    """Games between a first and a second player. `told` is whom the first is told that it faces."""

    def __init__(self, rules, games, seed, told=MIXED_FIELD):
        self.rules, self.told, self.rng = rules, told, np.random.default_rng(seed)
        self.first_deals, self.scores = np.arange(games) % 2 == 0, np.zeros((2, games), np.int64)
        self.won = np.zeros(games, np.int64)
        """1 where the first player has won, -1 where it has lost, and 0 where the game goes on."""

    @property
    def live(self):
        return np.flatnonzero(self.won == 0)

    def paired_decks(self):
        """Two games running share their decks, so each player gets the cards that the other had."""
        return shuffled(len(self.won) // 2, self.rng).repeat(2, axis=0)

    def play_hand(self, players, decks):
        """One hand of each game that goes on. Returns the first player's results."""
        live = self.live
        deals, decks = self.first_deals[live], decks[live]

        def by_side(by_player):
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

    def play(self, players):
        """The first player's share of each pair of games."""
        while len(self.live):
            self.play_hand(players, self.paired_decks())
        return (self.won > 0).reshape(-1, 2).mean(axis=1).tolist()
