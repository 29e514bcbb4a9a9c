"""The stored form of a hand's analysis."""

from typing import Any

from game.coach.costs import JUDGE_VERSION
from game.coach.verdicts import HandAnalysis, Verdict
from game.engine.moves import Seat
from game.models import Hand
from game.opponent.principles.keys import Principle
from game.store import derived, past, rows

_CACHE = derived.Derived("analysis", JUDGE_VERSION)


def analysis_of(hand: Hand) -> HandAnalysis:
    """It is empty if the hand was never judged, an earlier coach did it, or the row is damaged."""
    verdicts, seats_judged, luck = _CACHE.read(hand) or ([], [], None)
    read = {number: _read_verdict(*fields) for number, *fields in verdicts}
    return HandAnalysis(read, set(map(Seat, seats_judged)), luck)


def store(analyses: list[tuple[Hand, HandAnalysis]]) -> bool:
    """Returns False if the database cannot take them now."""
    for hand, analysis in analyses:
        verdicts = [
            (number, seat, str(move), str(best), *rest)
            for number, (seat, move, best, *rest) in analysis.verdicts.items()
        ]
        _CACHE.set(hand, [verdicts, sorted(analysis.seats_judged), analysis.luck])
    return past.cache([hand for hand, _ in analyses], _CACHE.field)


def _read_verdict(seat: int, move: str, best: str, *rest: Any) -> Verdict:
    verdict = Verdict(Seat(seat), rows.read_move(move), rows.read_move(best), *rest)
    return verdict._replace(principle=Principle(rest[-1])) if rest[-1] else verdict
