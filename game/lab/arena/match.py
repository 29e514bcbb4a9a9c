"""Games between two sides. Each series of deals is played from both seats, to cancel luck."""

from array import array
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

from game.engine.cards import DECK
from game.engine.moves import Seat
from game.engine.notation.json_line import write_position
from game.engine.refusals import IllegalMoveError
from game.engine.result import Result
from game.engine.rules import Rules
from game.engine.scoring import Outcome
from game.engine.state import State, deal, play
from game.engine.tally import Tally
from game.lab.arena.players import strategy_of
from game.lab.arena.program import PlayerError

# Without this limit, two sides that never knock would play for ever.
MOST_DEAD_HANDS_IN_A_ROW = 200


@dataclass
class Record:
    """What one side did in one pair of games."""

    name: str
    games_won: int = 0
    points: int = 0
    hands_won: Counter[Outcome] = field(default_factory=Counter)
    turn_seconds: "array[float]" = field(default_factory=lambda: array("f"))


@dataclass
class Pair:
    """Two games with the same deals, in which the sides swap cards."""

    records: tuple[Record, Record]
    hands: int = 0


def play_pair(names: tuple[str, str], rules: Rules, seed: str) -> Pair:
    pair = Pair((Record(names[0]), Record(names[1])))
    # The first side is always South. Cards are dealt to the non-dealer first, so changing the
    # first dealer gives each side the cards that the other had.
    for first_dealer in Seat:
        _play_game(pair, rules, Random(seed), first_dealer)
    return pair


def _play_game(pair: Pair, rules: Rules, decks: Random, dealer: Seat) -> None:
    tally, dead_in_a_row = Tally.of([], rules), 0
    while dead_in_a_row < MOST_DEAD_HANDS_IN_A_ROW:
        result = _play_hand(pair, deal(decks.sample(DECK, len(DECK)), dealer, rules, tally.score))
        pair.hands += 1
        dead_in_a_row = dead_in_a_row + 1 if result.winner is None else 0
        if result.winner is not None:
            winner = pair.records[result.winner]
            winner.points += result.points
            winner.hands_won[result.outcome] += 1
        tally, dealer = tally.after(result), result.next_dealer(dealer, rules)
        if tally.winner is not None:
            pair.records[tally.winner].games_won += 1
            return
    raise PlayerError(f"Neither player knocked in {MOST_DEAD_HANDS_IN_A_ROW} hands in a row.")


def _play_hand(pair: Pair, state: State) -> Result:
    seconds = 0.0
    while not (showdown := state.showdown()):
        seat = state.public.to_move
        record, position = pair.records[seat], state.position(seat)
        choose = strategy_of(record.name, seat)
        start = perf_counter()
        move = choose(position)
        seconds += perf_counter() - start
        if not move.action.picks_up_a_card:
            record.turn_seconds.append(seconds)
            seconds = 0.0
        try:
            state = play(state, move)
        except IllegalMoveError as error:
            raise PlayerError(
                f"{record.name!r} played '{move}' when sent {write_position(position)} ({error})"
            ) from None
    return showdown.result
