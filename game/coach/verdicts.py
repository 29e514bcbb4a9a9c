"""The analysis of a finished hand: a verdict on each move.

The graph, the reviews and the record are all read from it. It can be made a few moves at a time.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.coach.effort import FOR_A_BATCH, Allowance, effort_to_judge
from game.coach.progress import Decision, decision_between
from game.coach.review import Played, judged
from game.engine.moves import Move, Seat
from game.engine.position import Position, legal_moves
from game.opponent.principles.keys import Principle

BothSeats = Sequence[tuple[Position, Position]]
"""Both seats' positions before each move, and after the last. South is the player."""


class Verdict(NamedTuple):
    """One move, judged by what the seat that made it could know. North's have only a cost."""

    cost: float
    """This is 0 unless the move was a mistake."""
    best_chance: float = 0
    """The chance of winning the game after the best move."""
    chance: float = 0
    """And after the move that was made."""
    is_own_choice: bool = False
    """Whether it was South's, and another was legal."""
    gain: float = 0
    """This is 0 unless the move earns praise."""
    decision: Decision | None = None
    principle: Principle | None = None
    """These two say what kind of mistake it was."""


@dataclass
class HandAnalysis:
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    """By the number of the move, from 1."""
    seats_judged: set[Seat] = field(default_factory=set)
    """Those whose moves all have a verdict."""

    @property
    def own_choices(self) -> int:
        return sum(each.is_own_choice for each in self.verdicts.values())

    @property
    def own_mistakes(self) -> dict[int, Verdict]:
        return {number: each for number, each in self.verdicts.items() if each.decision}

    @property
    def own_cost(self) -> float:
        return sum(each.cost for each in self.own_mistakes.values())

    def praised(self, hinted: Container[int]) -> dict[int, Verdict]:
        """The moves that earn praise, and were made with no hint."""
        return {n: each for n, each in self.verdicts.items() if each.gain and n not in hinted}

    def judge(self, hand: BothSeats, seat: Seat, level: str | None, allowance: Allowance) -> None:
        """Add the next verdicts on a seat's moves, as far as the allowance goes."""
        waiting = [each for n, each in decisions_of(hand, seat).items() if n not in self.verdicts]
        is_own, level = seat is Seat.SOUTH, level_faced(seat, level)
        # Any of the player's moves may prove a mistake, so a batch leaves room to explain them all.
        while size := allowance.batch_size(effort_to_judge(each, is_own) for each, _ in waiting):
            batch, waiting = waiting[:size], waiting[size:]
            allowance.spent += FOR_A_BATCH
            for played in judged(batch, level):
                verdict = self.verdicts[played.number] = _verdict(played)
                allowance.spent += effort_to_judge(played.advice.position, bool(verdict.decision))
        if not waiting:
            self.seats_judged.add(seat)


def level_faced(seat: Seat, level: str | None) -> str | None:
    """South faces the level. The computer faces a person, who is one of a mixed field."""
    return level if seat is Seat.SOUTH else None


def decisions_of(hand: BothSeats, seat: Seat) -> dict[int, tuple[Position, Move]]:
    """A seat's moves by their numbers, each with what the seat knew as it chose."""
    steps = enumerate(hand[-1][seat].public.history)
    return {at + 1: (hand[at][seat], step.move) for at, step in steps if step.seat is seat}


def _verdict(played: Played) -> Verdict:
    advice, move = played
    cost = round(played.cost, 3) if played.is_mistake else 0
    if advice.position.seat is Seat.NORTH:
        return Verdict(cost)
    return Verdict(
        cost,
        best_chance=round(advice.estimate(advice.best).win_chance, 4),
        chance=round(advice.estimate(move).win_chance, 4),
        is_own_choice=len(legal_moves(advice.position)) > 1,
        gain=round(played.gain, 3) if played.earns_praise else 0,
        decision=decision_between(move, advice.best) if cost else None,
        principle=played.comparison.principle if cost else None,
    )
