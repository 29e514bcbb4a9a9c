"""Moves that were made, judged by what the player could know at the time."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.coach.advice import Advice, Comparison, advise_briefly
from game.coach.costs import LEAST_MISTAKE
from game.engine.moves import Move
from game.engine.position import Position

Decisions = Sequence[tuple[Position, Move]]


class Played(NamedTuple):
    """A move that was made, with the advice on its position."""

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
    def earns_praise(self) -> bool:
        """Whether it is a good move where a sound player would have made a mistake."""
        is_missed = not self.is_mistake and self.advice.is_mistake(self.advice.sound)
        return is_missed and self.gain >= LEAST_MISTAKE

    @property
    def comparison(self) -> Comparison:
        return self.advice.against(self.move)


def move_number(position: Position) -> int:
    """The next move's place in the hand, from 1, counting both sides' moves."""
    return len(position.public.history) + 1


def judged(decisions: Decisions, level: str | None) -> list[Played]:
    """In one batch, for the verdicts alone: the advice ranks only the likely moves."""
    advice = advise_briefly(decisions, level)
    return [Played(each, move) for each, (_, move) in zip(advice, decisions, strict=True)]


def mistakes_in(decisions: Decisions, level: str | None) -> list[Played]:
    return [each for each in judged(decisions, level) if each.is_mistake]


def total_cost(mistakes: Iterable[Played]) -> float:
    return sum(mistake.cost for mistake in mistakes)
