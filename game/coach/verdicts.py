"""The analysis of a finished hand, with a verdict on each move.

The reviews, the graph of win chances, the skill page and the puzzles from a player's own mistakes
all read it. Judging a whole hand may be too slow for one request, so it is done in batches.

The work is counted in units of "effort", each about an eighth of the time that it takes to serve
the game table's page. It is counted and not timed, so that a slow machine needs no more requests
than a fast one. `tests.benchmarks.worst` checks the counts against real times.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from game.coach.advice import MIN_MISTAKE_COST, Advice, advise_all
from game.engine.melds import deadwood
from game.engine.moves import Move, Seat
from game.engine.position import Position, after_taking
from game.engine.public import Phase
from game.engine.rules import DEAD_STOCK
from game.opponent.expert.hands import can_enumerate_hands
from game.opponent.expert.turn import is_draw_searched
from game.opponent.principles.names import Principle

# An analysis that was cached under another version is made again. Raise this whenever the expert's
# weights or the coach's reasons change.
JUDGE_VERSION = 8

# A request may take 200 units of effort in all. This much of it may go on judging moves, which
# leaves room for rendering the page, and for a moment when the machine is slow.
MAX_REQUEST_EFFORT = 135
# The fixed effort of running the expert on a batch of positions, however few it has.
BATCH_EFFORT = 15
# The effort of finding the reason why one move is better than another.
EXPLANATION_EFFORT = 9
_MOVE_EFFORT = 1
_KNOCK_EFFORT = 11
_DRAW_SEARCH_EFFORT = 42
_HAND_ENUMERATION_EFFORT = 4

BothSeats = Sequence[tuple[Position, Position]]
"""Both players' views of a hand, before each move and after the last. South is the person."""


class Verdict(NamedTuple):
    """One move, judged by what its player could know. Caches store these fields in this order."""

    seat: Seat
    move: Move
    best: Move
    cost: float
    chance: int
    """The chance of winning the game after this move, in percent."""
    best_chance: int
    had_choice: bool
    baseline_cost: float = 0
    """If this was the best move and the `steady` level would have erred, that mistake's cost."""
    principle: Principle | None = None
    """If this move was a mistake, the principle of play that explains why."""

    @property
    def is_mistake(self) -> bool:
        return self.cost >= MIN_MISTAKE_COST

    @property
    def is_best(self) -> bool:
        return self.move == self.best


@dataclass
class EffortBudget:
    limit: float
    spent: int = 0

    def batch_size(self, efforts: Iterable[int]) -> int:
        """Given the efforts of some tasks, return how many of the first ones fit in one batch.

        An unused budget always allows one task, however large, so every request makes progress.
        """
        min_size = 0 if self.spent else 1
        size = 0
        for total in accumulate(efforts):
            if size >= min_size and self.spent + BATCH_EFFORT + total > self.limit:
                break
            size += 1
        return size


@dataclass
class HandAnalysis:
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    """The verdicts so far, by move number, counting both players' moves from 1."""
    seats_judged: set[Seat] = field(default_factory=set)
    """The seats whose moves all have a verdict."""
    luck: float | None = None
    """The points that luck gave the person in this hand, or None if not yet worked out."""

    @property
    def own_verdicts(self) -> dict[int, Verdict]:
        """The verdicts on the person's moves, and not the computer's, by move number."""
        return {n: verdict for n, verdict in self.verdicts.items() if verdict.seat is Seat.SOUTH}

    @property
    def own_choice_count(self) -> int:
        """How many of the person's moves were made with more than one legal move to choose from."""
        return sum(verdict.had_choice for verdict in self.own_verdicts.values())

    @property
    def own_mistakes(self) -> dict[int, Verdict]:
        return {n: verdict for n, verdict in self.own_verdicts.items() if verdict.is_mistake}

    def praised(self, hinted: Container[int]) -> dict[int, Verdict]:
        """Return the best moves that the person found with no hint, where `steady` would err."""
        own = self.own_verdicts.items()
        return {n: verdict for n, verdict in own if verdict.baseline_cost and n not in hinted}

    def judge(self, hand: BothSeats, seat: Seat, level: str | None, budget: EffortBudget) -> None:
        """Add verdicts on as many of a seat's remaining moves as the budget allows."""
        decisions = decisions_of(hand, seat)
        waiting = [number for number in decisions if number not in self.verdicts]
        # Only the person's mistakes are explained. Any move may prove to be one, so a batch leaves
        # room to explain every move in it.
        judge = _explained_verdict if seat is Seat.SOUTH else verdict_on
        explanation_effort = EXPLANATION_EFFORT if seat is Seat.SOUTH else 0
        effort = cache(lambda number: effort_to_judge(decisions[number][0]))
        while size := budget.batch_size(effort(number) + explanation_effort for number in waiting):
            numbers, waiting = waiting[:size], waiting[size:]
            batch = advise_all([decisions[n][0] for n in numbers], level_faced(seat, level))
            budget.spent += BATCH_EFFORT
            for number, advice in zip(numbers, batch, strict=True):
                verdict = self.verdicts[number] = judge(advice, decisions[number][1])
                budget.spent += effort(number) + explanation_effort * verdict.is_mistake
        if not waiting:
            self.seats_judged.add(seat)


def effort_to_judge(position: Position) -> int:
    """Return the effort that the expert needs to value every legal move in a position."""
    public, held = position.public, position.held
    if public.phase is not Phase.DISCARD:
        if public.stock_count <= DEAD_STOCK or is_draw_searched(position):
            return _DRAW_SEARCH_EFFORT + len(position.unseen)
        held = after_taking(position).held
    # Knocks are scored against the hands that the opponent could hold. Finding those hands is slow
    # but is done once, and then each legal knock adds one unit.
    knocks = sum(deadwood(held - card) <= public.knock_limit for card in position.held)
    effort = _KNOCK_EFFORT + knocks if knocks else _MOVE_EFFORT
    return effort + _HAND_ENUMERATION_EFFORT * can_enumerate_hands(position)


def level_faced(seat: Seat, level: str | None) -> str | None:
    """Return the opponent to assume: the person faces `level`, and the computer a mix (None)."""
    return level if seat is Seat.SOUTH else None


def decisions_of(hand: BothSeats, seat: Seat) -> dict[int, tuple[Position, Move]]:
    """Return a seat's moves by move number, each with the position in which it was chosen."""
    steps = enumerate(hand[-1][seat].public.history, start=1)
    return {n: (hand[n - 1][seat], step.move) for n, step in steps if step.seat is seat}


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
        return verdict._replace(baseline_cost=advice.cost(advice.baseline_move))
    return verdict
