"""How often `steady` beats a baseline player, with each run of deals played from both seats."""

from random import Random

from game.engine import Rules
from game.engine.moves import Seat
from game.engine.state import deal
from game.opponent import LEVELS
from tests.benchmarks.margins import mean_with_margin
from tests.helpers import play_out, shuffled_deck, simple_player

PAIRS = 2000


def steady_wins(seed, seat, rules):
    decks = Random(f"decks {seed}")
    players = {seat: LEVELS["steady"], seat.other: simple_player(Random(f"rival {seed}"))}
    score, dealer = (0, 0), Seat(seed % 2)
    while True:
        state = deal(shuffled_deck(decks), dealer, rules, score)
        result = play_out(state, players[Seat.SOUTH], players[Seat.NORTH]).showdown().result
        if result.ends_game(score, rules):
            return result.winner is seat
        score, dealer = result.added_to(score), result.next_dealer(dealer)


def main():
    for name, rules in (("one-hand games", Rules()), ("games to 100", Rules(target=100))):
        pairs = [sum(steady_wins(seed, seat, rules) for seat in Seat) / 2 for seed in range(PAIRS)]
        share, margin = mean_with_margin(pairs)
        print(f"steady against the baseline, {name}: {share:.1%} ± {margin * 100:.1f} won")


if __name__ == "__main__":
    main()
