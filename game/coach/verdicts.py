"""The one analysis of a finished hand, with a verdict on each move.

The graph, the reviews, the steps, the record and a player's own puzzles are all read from it. It
can be made a few moves at a time.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from game.coach.advice import MIN_MISTAKE_COST, Advice, advise_all
from game.coach.effort import FOR_A_BATCH, TO_EXPLAIN, Allowance, effort_to_judge
from game.engine.moves import Move, Seat
from game.engine.position import Position
from game.opponent.principles.names import Principle

# Cached analyses that were made under another version are made again. Raise this whenever the
# expert's weights or the coach's reasons change.
JUDGE_VERSION = 8

BothSeats = Sequence[tuple[Position, Position]]
"""Both seats' positions before each move, and after the last. South is the player."""


class Verdict(NamedTuple):
    """One move, judged by what the seat that made it could know."""

    seat: Seat
    move: Move
    best: Move
    cost: float
    chance: int
    """The chance of winning the game after this move, in percent."""
    best_chance: int
    had_choice: bool
    gain: float = 0
    """For the best move: what a sound player's mistake would have cost here."""
    principle: Principle | None = None
    """The one that explains a mistake."""

    @property
    def is_mistake(self) -> bool:
        return self.cost >= MIN_MISTAKE_COST


@dataclass
class HandAnalysis:
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    """By the number of the move, from 1, counting both sides' moves."""
    seats_judged: set[Seat] = field(default_factory=set)
    """Those whose moves all have a verdict."""
    luck: float | None = None
    """The points that the fall of the cards gave the player, once the record has needed them."""

    @property
    def own_choices(self) -> int:
        return sum(each.had_choice for each in self.verdicts.values() if each.seat is Seat.SOUTH)

    @property
    def own_mistakes(self) -> dict[int, Verdict]:
        own = ((n, each) for n, each in self.verdicts.items() if each.seat is Seat.SOUTH)
        return {number: each for number, each in own if each.is_mistake}

    def praised(self, hinted: Container[int]) -> dict[int, Verdict]:
        """The best moves that a sound player would have missed, and that were made with no hint."""
        return {n: each for n, each in self.verdicts.items() if each.gain and n not in hinted}

    def judge(self, hand: BothSeats, seat: Seat, level: str | None, allowance: Allowance) -> None:
        """Add the next verdicts on a seat's moves, as far as the allowance goes."""
        decisions, is_own = decisions_of(hand, seat), seat is Seat.SOUTH
        waiting = [number for number in decisions if number not in self.verdicts]
        judge, to_explain = (_explained_verdict, TO_EXPLAIN) if is_own else (verdict_on, 0)
        effort = cache(lambda number: effort_to_judge(decisions[number][0]))
        # Any of the player's moves may prove a mistake, so a batch leaves room to explain them all.
        while size := allowance.batch_size(effort(number) + to_explain for number in waiting):
            numbers, waiting = waiting[:size], waiting[size:]
            batch = advise_all([decisions[n][0] for n in numbers], level_faced(seat, level))
            allowance.spent += FOR_A_BATCH
            for number, advice in zip(numbers, batch, strict=True):
                verdict = self.verdicts[number] = judge(advice, decisions[number][1])
                allowance.spent += effort(number) + to_explain * verdict.is_mistake
        if not waiting:
            self.seats_judged.add(seat)


def level_faced(seat: Seat, level: str | None) -> str | None:
    """South faces the level. The computer faces a person, who is one of a mixed field."""
    return level if seat is Seat.SOUTH else None


def decisions_of(hand: BothSeats, seat: Seat) -> dict[int, tuple[Position, Move]]:
    """A seat's moves by their numbers, each with what the seat knew as it chose."""
    steps = enumerate(hand[-1][seat].public.history)
    return {at + 1: (hand[at][seat], step.move) for at, step in steps if step.seat is seat}


def verdict_on(advice: Advice, move: Move) -> Verdict:
    return Verdict(
        seat=advice.position.seat,
        move=move,
        best=advice.best,
        cost=advice.cost(move),
        chance=advice.facts(move).game_win_percent,
        best_chance=advice.facts(advice.best).game_win_percent,
        had_choice=len(advice.ranked) > 1,
    )


def _explained_verdict(advice: Advice, move: Move) -> Verdict:
    verdict = verdict_on(advice, move)
    if verdict.is_mistake:
        return verdict._replace(principle=advice.explain(move).principle)
    if move == advice.best and advice.is_mistake(advice.baseline_move):
        return verdict._replace(gain=advice.cost(advice.baseline_move))
    return verdict
