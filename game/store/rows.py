"""The stored form of a hand, and the way back from it."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import lru_cache

from game.engine.cards import Card, parse_card
from game.engine.moves import Move, Seat, parse_move
from game.engine.public import Phase
from game.engine.result import Result
from game.engine.rules import Rules, read_rules
from game.engine.scoring import Outcome
from game.engine.state import State, deal, play
from game.engine.tally import Tally
from game.models import FORMAT_VERSION, Game, Hand
from game.opponent.levels import LEVELS
from game.store.snapshot import VISITOR, Proof

logger = logging.getLogger(__name__)

_card, read_move = lru_cache(parse_card), lru_cache(parse_move)


class DamagedError(Exception):
    """A row does not hold a game that this release can read."""


@contextmanager
def reading(row: Game | Hand) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError) as error:
        logger.error("%s cannot be read: %s", row, error)
        raise DamagedError from error


def rules_of(game: Game) -> Rules:
    """Whatever reads a game starts here, so this refuses one that cannot be read in any part."""
    if game.level not in LEVELS:
        raise ValueError(f"It has the unknown level {game.level!r}.")
    # Each format only adds to the one before, so one reader serves them all.
    if not 1 <= game.format_version <= FORMAT_VERSION:
        raise ValueError(f"It has the unknown format {game.format_version}.")
    return read_rules(game.rules)


def deck_of(hand: Hand) -> list[Card]:
    return list(map(_card, hand.deck.split()))


def moves_of(hand: Hand) -> list[Move]:
    return [read_move(text) for text in hand.moves.split(", ") if text]


def is_in_progress(hand: Hand) -> bool:
    """Whether its game would wait in the record if it were left. An untouched deal does not."""
    return hand.game_winner is None and bool(hand.is_begun or hand.number > 1)


def hinted_of(hand: Hand) -> frozenset[int]:
    """The numbers, from 1, of the moves for which a hint was seen."""
    return _numbers_in(hand.hinted)


def solved_of(hand: Hand) -> frozenset[int]:
    """The numbers, from 1, of the mistaken moves that were later solved as puzzles."""
    return _numbers_in(hand.solved)


def numbers_text(numbers: Iterable[int]) -> str:
    return " ".join(map(str, sorted(numbers)))


def score_of(hand: Hand) -> tuple[int, int]:
    return int(hand.visitor_score), int(hand.computer_score)


def result_of(hand: Hand) -> Result | None:
    if not hand.outcome:
        return None
    return Result(Outcome(hand.outcome), seat_of(hand.winner), int(hand.points))


def seat_of(stored: int | None) -> Seat | None:
    return None if stored is None else Seat(stored)


def proof_of(hand: Hand) -> Proof:
    text = f"{hand.salt} {hand.deck}"
    return Proof(text, hashlib.sha256(text.encode()).hexdigest(), hand.dealer == VISITOR)


def states_of(hand: Hand) -> list[State]:
    """The state at the deal, and after each move."""
    with reading(hand):
        states = [deal(deck_of(hand), Seat(hand.dealer), rules_of(hand.game), score_of(hand))]
        for move in moves_of(hand):
            states.append(play(states[-1], move))
        if (states[-1].public.phase is Phase.OVER) != bool(result_of(hand)):
            raise ValueError("Its moves and its result disagree.")
        seat_of(hand.game_winner)
    return states


def progress(
    state: State, turn: int, day: date, earlier: Callable[[], list[Result]]
) -> dict[str, object]:
    """The fields that change as a hand is played. `earlier` reads the game's other results."""
    public, showdown = state.public, state.showdown()
    fields: dict[str, object] = {
        "moves": ", ".join(str(step.move) for step in public.history),
        "is_begun": bool(showdown) or any(step.seat is VISITOR for step in public.history),
    }
    if not showdown:
        unset = dict.fromkeys(("winner", "game_winner", "ended_at_turn", "ended_on"))
        return fields | unset | {"outcome": "", "points": 0}
    result, rules = showdown.result, public.rules
    if rules.columns > 1:
        tally = Tally.of([*earlier(), result], rules)
    else:
        tally = Tally.of([result], rules, start=public.score)
    return fields | {
        "outcome": str(result.outcome),
        "points": result.points,
        "winner": _stored(result.winner),
        "game_winner": _stored(tally.winner),
        "ended_at_turn": turn,
        "ended_on": day,
        "last_seen": day,
    }


def _numbers_in(text: str) -> frozenset[int]:
    return frozenset(int(word) for word in str(text).split() if word.isdecimal())


def _stored(seat: Seat | None) -> int | None:
    return None if seat is None else int(seat)
