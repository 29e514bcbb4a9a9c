"""Converts between the engine's values and the columns of `Game` and `Hand` rows."""

import hashlib
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate

from game.engine.cards import Card, parse_card
from game.engine.moves import Move, Seat, parse_move
from game.engine.public import Phase
from game.engine.result import Result
from game.engine.rules import Rules, read_rules
from game.engine.scoring import Outcome
from game.engine.state import State, deal, play
from game.models import FORMAT_VERSION, Game, Hand
from game.opponent.levels import LEVELS
from game.store.snapshot import VISITOR, ShuffleProof

logger = logging.getLogger(__name__)

_cached_parse_card = lru_cache(parse_card)
cached_parse_move = lru_cache(parse_move)


class DamagedRowError(Exception):
    """A `Game` or `Hand` row is corrupt, or is in a format that this release cannot read."""


@contextmanager
def reporting_damage(row: Game | Hand) -> Iterator[None]:
    """Log any error in parsing the row, and raise it as DamagedRowError."""
    try:
        yield
    except (ValueError, TypeError) as error:
        logger.error("%s cannot be read: %s", row, error)
        raise DamagedRowError from error


def rules_of(game: Game) -> Rules:
    """Return the game's rules. Raise ValueError if they, its level or its format are invalid."""
    if game.level not in LEVELS:
        raise ValueError(f"It has the unknown level {game.level!r}.")
    # Each format version only adds to the one before, so the same code reads them all.
    if not 1 <= game.format_version <= FORMAT_VERSION:
        raise ValueError(f"It has the unknown format {game.format_version}.")
    return read_rules(game.rules)


def states_of(hand: Hand) -> list[State]:
    """Return the state at the deal and after each stored move, or raise DamagedRowError."""
    with reporting_damage(hand):
        dealt = deal(deck_of(hand), Seat(hand.dealer), rules_of(hand.game), score_of(hand))
        states = list(accumulate(moves_of(hand), play, initial=dealt))
        if (states[-1].public.phase is Phase.OVER) != bool(result_of(hand)):
            raise ValueError("Its moves and its result disagree.")
        seat_of(hand.game_winner)  # This raises ValueError if the stored number is not a seat.
    return states


def deck_of(hand: Hand) -> list[Card]:
    return list(map(_cached_parse_card, hand.deck.split()))


def moves_of(hand: Hand) -> list[Move]:
    return [cached_parse_move(text) for text in hand.moves.split(", ") if text]


def score_of(hand: Hand) -> tuple[int, int]:
    return int(hand.visitor_score), int(hand.computer_score)


def result_of(hand: Hand) -> Result | None:
    if not hand.outcome:
        return None
    return Result(Outcome(hand.outcome), seat_of(hand.winner), int(hand.points))


def proof_of(hand: Hand) -> ShuffleProof:
    text = f"{hand.salt} {hand.deck}"
    return ShuffleProof(text, hashlib.sha256(text.encode()).hexdigest(), hand.dealer == VISITOR)


def is_game_in_progress(latest_hand: Hand) -> bool:
    """Return whether the hand's game has no winner, and is more than an untouched first deal."""
    has_started = bool(latest_hand.is_begun or latest_hand.number > 1)
    return has_started and latest_hand.game_winner is None


def move_numbers(text: str) -> frozenset[int]:
    """Parse `Hand.hinted` or `Hand.solved`, skipping anything in them that is not a number."""
    return frozenset(int(word) for word in str(text).split() if word.isdecimal())


def move_numbers_text(numbers: Iterable[int]) -> str:
    return " ".join(map(str, sorted(numbers)))


def seat_of(number: int | None) -> Seat | None:
    return None if number is None else Seat(number)


def seat_number(seat: Seat | None) -> int | None:
    return None if seat is None else int(seat)
