"""Plays a match between two players, and reports on it. Each deal is played from both seats."""

from array import array
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

import numpy as np

from game.engine.moves import Seat
from game.engine.notation.json_line import write_position
from game.engine.refusals import IllegalMoveError
from game.engine.result import Result
from game.engine.rules import Rules
from game.engine.scoring import Outcome
from game.engine.state import State, deal, play
from game.engine.tally import Tally
from game.lab.bots import PlayerError, strategy_of
from game.lab.margins import win_rate_with_interval
from game.lab.playing import shuffled_deck

# Without this limit, two players who never knock would play for ever.
MAX_DEAD_HANDS_IN_A_ROW = 200


@dataclass
class Record:
    """One player's results in a pair of games."""

    name: str
    games_won: int = 0
    points: int = 0
    hands_played: int = 0
    hands_won: Counter[Outcome] = field(default_factory=Counter)
    turn_seconds: "array[float]" = field(default_factory=lambda: array("f"))


def play_pair(names: tuple[str, str], rules: Rules, seed: str) -> list[Record]:
    """Play two games with the same decks, so that luck cancels out. Return each player's record."""
    records = [Record(name) for name in names]
    # The first player is always South. Cards are dealt to the non-dealer first, so changing the
    # first dealer gives each player the cards that the other had.
    for first_dealer in Seat:
        _play_game(records, rules, Random(seed), first_dealer)
    return records


def _play_game(records: list[Record], rules: Rules, rng: Random, dealer: Seat) -> None:
    tally = Tally.of([], rules)
    dead_in_a_row = 0
    while tally.winner is None:
        if dead_in_a_row == MAX_DEAD_HANDS_IN_A_ROW:
            raise PlayerError(f"Neither player knocked in {dead_in_a_row} hands in a row.")
        result = _play_hand(records, deal(shuffled_deck(rng), dealer, rules, tally.score))
        for record in records:
            record.hands_played += 1
        dead_in_a_row = dead_in_a_row + 1 if result.winner is None else 0
        if result.winner is not None:
            records[result.winner].points += result.points
            records[result.winner].hands_won[result.outcome] += 1
        tally = tally.after(result)
        dealer = result.next_dealer(dealer, rules)
    records[tally.winner].games_won += 1


def _play_hand(records: list[Record], state: State) -> Result:
    turn_seconds = 0.0
    while not (showdown := state.showdown()):
        position = state.position(state.public.to_move)
        record = records[position.seat]
        choose_move = strategy_of(record.name, position.seat)
        start = perf_counter()
        move = choose_move(position)
        turn_seconds += perf_counter() - start
        if not move.action.picks_up_a_card:
            record.turn_seconds.append(turn_seconds)
            turn_seconds = 0.0
        try:
            state = play(state, move)
        except IllegalMoveError as error:
            raise PlayerError(
                f"{record.name!r} played '{move}' when sent {write_position(position)} ({error})"
            ) from None
    return showdown.result


def report(pairs: list[list[Record]], target: int) -> str:
    """Lay out the results of `play_pair` for the terminal."""
    first, second = zip(*pairs, strict=True)
    hands = sum(record.hands_played for record in first)
    dead = hands - sum(record.hands_won.total() for record in first + second)
    rate, low, high = win_rate_with_interval([record.games_won / 2 for record in first])
    games = f"{2 * len(pairs):,} " + (f"games to {target}" if target else "one-hand games")
    left, right = _figures(first, hands), _figures(second, hands)
    lines = [
        f"A: {first[0].name}",
        f"B: {second[0].name}",
        f"A won {rate:.1%} of {games} (95% interval {low:.1%} to {high:.1%})",
        f"{hands:,} hands, {dead / hands:.1%} dead",
        "",
        f"{'':28}{'A':>8}{'B':>8}",
        *(f"{label:28}{left[label]:>8}{right[label]:>8}" for label in left),
    ]
    return "\n".join(lines)


def _figures(records: tuple[Record, ...], hands: int) -> dict[str, str]:
    milliseconds = 1000 * np.concatenate([record.turn_seconds for record in records])
    figures = {"points a hand": f"{sum(record.points for record in records) / hands:.2f}"}
    for outcome in (Outcome.KNOCK, Outcome.GIN, Outcome.UNDERCUT):
        won = sum(record.hands_won[outcome] for record in records)
        figures[f"hands won by {outcome}s"] = f"{won / hands:.1%}"
    figures["ms a turn, mean"] = f"{milliseconds.mean():.2f}"
    figures["ms a turn, 99th percentile"] = f"{np.percentile(milliseconds, 99):.2f}"
    return figures
