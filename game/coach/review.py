"""A hand's mistakes and its best move, judged by what the player could know at the time."""

from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from game.coach.advice import Advice, Comparison, advise_all, advise_briefly, look_ahead
from game.coach.costs import LEAST_MISTAKE
from game.engine.moves import Move
from game.engine.position import Position, legal_moves
from game.opponent.principles.keys import Principle

Decisions = Iterable[tuple[Position, Move]]


class Played(NamedTuple):
    """A move that the player had a choice in."""

    advice: Advice
    move: Move

    @property
    def number(self) -> int:
        return move_number(self.advice.position)

    @property
    def cost(self) -> float:
        return self.advice.cost(self.move)

    @property
    def is_mistake(self) -> bool:
        return self.advice.is_mistake(self.move)

    @property
    def gain(self) -> float:
        """What the move gained on a sound player's."""
        return self.advice.cost(self.advice.sound) - self.cost

    @property
    def comparison(self) -> Comparison:
        return self.advice.against(self.move)


def move_number(position: Position) -> int:
    """The next move's place in the hand, from 1, counting both sides' moves."""
    return len(position.public.history) + 1


def judged(decisions: Decisions, level: str | None) -> list[Played]:
    choices = _choices_in(decisions)
    advice = advise_all([position for position, _ in choices], level)
    return [Played(each, move) for each, (_, move) in zip(advice, choices, strict=True)]


def judged_together(hands: Iterable[Decisions], level: str | None) -> list[list[Played]]:
    """Several hands in one batch, for their verdicts alone: the advice ranks only likely moves."""
    by_hand = [_choices_in(hand) for hand in hands]
    advice = iter(advise_briefly([each for hand in by_hand for each in hand], level))
    found = [[Played(next(advice), move) for _, move in hand] for hand in by_hand]
    look_ahead([each.advice for hand in found for each in hand if each.is_mistake], level)
    return found


def _choices_in(decisions: Decisions) -> list[tuple[Position, Move]]:
    return [(position, move) for position, move in decisions if len(legal_moves(position)) > 1]


def mistakes_in(decisions: Decisions, level: str | None) -> list[Played]:
    return [each for each in judged(decisions, level) if each.is_mistake]


def praiseworthy(moves: Iterable[Played], hinted: Container[int] = ()) -> list[Played]:
    """The good moves, made with no hint, where a sound player would have made a mistake."""
    own = (each for each in moves if each.number not in hinted and not each.is_mistake)
    missed = (each for each in own if each.advice.is_mistake(each.advice.sound))
    return [each for each in missed if each.gain >= LEAST_MISTAKE]


def total_cost(mistakes: Iterable[Played]) -> float:
    return sum(mistake.cost for mistake in mistakes)


def cost_by_principle(mistakes: Iterable[Played]) -> list[tuple[Principle | None, float]]:
    """The costliest first. None stands for the mistakes that no principle explains."""
    costs = defaultdict[Principle | None, float](float)
    for mistake in mistakes:
        costs[mistake.comparison.principle] += mistake.cost
    return sorted(costs.items(), key=lambda each: -each[1])
