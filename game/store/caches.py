"""Caches what is slow to compute from a finished hand, such as its analysis, in the hand's row.

A cache column holds a checksum, a space and JSON. The checksum covers the JSON and every column
that the value depends on, so a changed or damaged hand is a cache miss with no invalidation step.
"""

import json
import logging
from collections.abc import Iterable
from typing import Any, NamedTuple
from zlib import crc32

from django.db import DatabaseError, transaction

from game.coach.verdicts import JUDGE_VERSION, HandAnalysis, Verdict
from game.engine.moves import Seat
from game.models import Hand
from game.opponent.principles.names import Principle
from game.store.codec import cached_parse_move

logger = logging.getLogger(__name__)

_SCORE_FIELDS = ("visitor_score", "computer_score", "outcome", "winner", "points")
_HAND_FIELDS = ("dealer", "deck", "moves", "game_winner", *_SCORE_FIELDS)
_GAME_FIELDS = ("format_version", "level", "rules")
CHECKSUMMED_FIELDS = (*_HAND_FIELDS, *(f"game__{name}" for name in _GAME_FIELDS))


class CacheColumn(NamedTuple):
    field: str
    version: int
    """Changing this number invalidates everything that the column holds."""

    def get(self, hand: Hand) -> Any:
        """Return the cached value, or None if there is none or its checksum does not match."""
        stored = str(getattr(hand, self.field))
        text = stored.partition(" ")[2]
        return json.loads(text) if stored == self._with_checksum(hand, text) else None

    def set(self, hand: Hand, value: object) -> None:
        """Put the value on the model instance. `save` writes it to the database."""
        text = json.dumps(value, separators=(",", ":"))
        setattr(hand, self.field, self._with_checksum(hand, text))

    def save(self, hands: Iterable[Hand]) -> bool:
        """Write this column of the hands. Return False if that fails, as on a full disk."""
        try:
            with transaction.atomic():
                for hand in hands:
                    # Skip a hand if a move has been undone since its row was read.
                    row = Hand.objects.filter(pk=hand.pk, moves=hand.moves)
                    row.update(**{self.field: getattr(hand, self.field)})
        except DatabaseError as error:
            logger.error("The figures of some hands could not be cached: %s", error)
            return False
        return True

    def _with_checksum(self, hand: Hand, text: str) -> str:
        inputs = [getattr(hand, name) for name in _HAND_FIELDS]
        inputs += [getattr(hand.game, name) for name in _GAME_FIELDS]
        return f"{crc32(ascii([self.version, inputs, text]).encode()):08x} {text}"


_ANALYSIS = CacheColumn("analysis", JUDGE_VERSION)


def analysis_of(hand: Hand) -> HandAnalysis:
    """Return the coach's cached analysis of the hand, or an empty analysis on a cache miss."""
    stored_verdicts, seats_judged, luck = _ANALYSIS.get(hand) or ([], [], None)
    verdicts = {number: _parse_verdict(*fields) for number, *fields in stored_verdicts}
    return HandAnalysis(verdicts, set(map(Seat, seats_judged)), luck)


def save_analyses(analyses: list[tuple[Hand, HandAnalysis]]) -> bool:
    """Cache each analysis in its hand's row, and return whether the write succeeded."""
    for hand, analysis in analyses:
        verdicts = [
            (number, seat, str(move), str(best), *rest)
            for number, (seat, move, best, *rest) in analysis.verdicts.items()
        ]
        _ANALYSIS.set(hand, [verdicts, sorted(analysis.seats_judged), analysis.luck])
    return _ANALYSIS.save(hand for hand, _ in analyses)


def _parse_verdict(seat: int, move: str, best: str, *rest: Any) -> Verdict:
    verdict = Verdict(Seat(seat), cached_parse_move(move), cached_parse_move(best), *rest)
    return verdict._replace(principle=Principle(rest[-1])) if rest[-1] else verdict
