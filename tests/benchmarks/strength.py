"""The arena's match between the expert and any other player, with the expert much faster.

The deals are those of `gin-rummy arena expert RIVAL --seed published`.
"""

from argparse import ArgumentParser
from dataclasses import dataclass, replace
from random import Random

from game.engine.cards import DECK
from game.engine.moves import Seat
from game.engine.rules import PRESETS
from game.engine.state import deal
from game.engine.tally import Tally
from game.lab.arena.match import Pair, Record
from game.lab.arena.players import stop_programs
from game.lab.arena.report import share_won
from tests.benchmarks.in_step import play_on

PAIRS_AT_ONCE = 200


@dataclass
class Game:
    pair: Pair
    decks: Random
    dealer: Seat
    tally: Tally

    def next_hand(self):
        deck = self.decks.sample(DECK, len(DECK))
        return deal(deck, self.dealer, self.tally.rules, self.tally.score)

    def enter(self, result):
        self.tally = self.tally.after(result)
        self.dealer = result.next_dealer(self.dealer, self.tally.rules)
        if self.tally.winner is not None:
            self.pair.records[self.tally.winner].games_won += 1


def play_pairs(names, rules, seeds):
    pairs = {seed: Pair(tuple(map(Record, names))) for seed in seeds}
    games = [
        Game(pair, Random(seed), dealer, Tally.of([], rules))
        for seed, pair in pairs.items()
        for dealer in Seat
    ]
    while games := [game for game in games if game.tally.winner is None]:
        playing = games[: 2 * PAIRS_AT_ONCE]
        hands = play_on([game.next_hand() for game in playing], [names] * len(playing))
        for game, states in zip(playing, hands, strict=True):
            game.enter(states[-1].showdown().result)
    return list(pairs.values())


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rival", help="a built-in player, or a command")
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--target", type=int, default=100)
    parser.add_argument("--rules", choices=PRESETS, default="standard")
    asked = parser.parse_args()
    rules = replace(PRESETS[asked.rules], target=asked.target)
    seeds = [f"published {number}" for number in range(asked.games // 2)]
    share, low, high = share_won(play_pairs(("expert", asked.rival), rules, seeds))
    stop_programs()
    games = f"games to {asked.target}" if asked.target else "one-hand games"
    print(
        f"expert won {share:.1%} ({low:.1%} to {high:.1%}) of {2 * len(seeds):,} {games}",
        f"against {asked.rival}, under {asked.rules} rules",
    )


if __name__ == "__main__":
    main()
