"""The coach's view of a position: every move with its cost and facts, and any two compared."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from game.coach.costs import LEAST_MISTAKE, priced
from game.coach.facts import Facts
from game.coach.why import Case, Why, case_between, plain_case
from game.engine.cards import Card
from game.engine.melds import arrange
from game.engine.moves import Action, Move
from game.engine.position import Position
from game.opponent import expert, steady
from game.opponent.principles.keys import Principle

# Of two moves that are fewer points apart than this, either will do.
_LEAST_DIFFERENCE = 1


@dataclass(frozen=True)
class Comparison:
    """Why one move is better than another."""

    better: Facts
    other: Facts
    """This is the same move, where no other is legal."""
    case: Case
    level: str | None
    """The opponent that the figures assume. None is a mixed field."""
    is_obvious: bool = False
    """Whether any sound player would make the move, so that the other needs no mention."""

    @property
    def position(self) -> Position:
        return self.better.position

    @property
    def principle(self) -> Principle | None:
        return self.case.principle

    @property
    def cost(self) -> float:
        return round(self.other.estimate.cost - self.better.estimate.cost, 1)

    @property
    def is_close(self) -> bool:
        return self.cost < _LEAST_DIFFERENCE


class Advice:
    """It knows only what one seat does. Facts are worked out when they are asked for."""

    def __init__(
        self,
        position: Position,
        level: str | None = None,
        values: dict[Move, expert.Appraisal] | None = None,
    ) -> None:
        self.position, self.level = position, level
        self._values = priced(position, values or expert.appraise(position, level))
        self._facts: dict[Move, Facts] = {}

    @cached_property
    def sound(self) -> Move:
        """The move that a sound player would make."""
        return steady.choose_move(self.position)

    @property
    def ranked(self) -> list[Move]:
        """Every legal move: the best, and then the others by rising cost."""
        return list(self._values)

    @property
    def best(self) -> Move:
        return next(iter(self._values))

    def cost(self, move: Move) -> float:
        return self._values[move].cost

    def estimate(self, move: Move) -> expert.Appraisal:
        return self._values[move]

    def is_mistake(self, move: Move) -> bool:
        return self.cost(move) >= LEAST_MISTAKE

    def best_with(self, card: Card) -> Move | None:
        """The better of discarding a card and knocking with it, if it may be thrown at all."""
        return next((move for move in self.ranked if move.card == card), None)

    def best_of(self, action: Action) -> Move | None:
        return next((move for move in self.ranked if move.action is action), None)

    def facts(self, move: Move) -> Facts:
        if move not in self._facts:
            self._facts[move] = Facts(self.position, move, self._values[move])
        return self._facts[move]

    def compare(self, better: Move, other: Move, teaches: Principle | None = None) -> Comparison:
        one, another = self.facts(better), self.facts(other)
        if better == other:
            return Comparison(one, another, Case(Why.ONLY_MOVE), self.level)
        return Comparison(
            one, another, case_between(one, another, self._wanted, teaches), self.level
        )

    def against(self, move: Move) -> Comparison:
        """Why not this move? Asked about the best one, this is the hint."""
        return self.hint() if move == self.best else self.compare(self.best, move)

    def hint(self) -> Comparison:
        best = self.best
        if best != self.sound:
            return self.compare(best, self.sound)
        if best.action is Action.KNOCK:
            return self.compare(best, self.best_of(Action.DISCARD) or self.ranked[-1])
        found = self.compare(best, self.ranked[:2][-1])
        if plain := best.card and plain_case(self.facts(best)):
            return replace(found, case=plain, is_obvious=True)
        # A discard that keeps a higher card raises the question of why that one stays.
        return self.compare(best, self._highest_other()) if best.card else _obvious(found)

    def teaching(self, principle: Principle) -> Comparison:
        """The best move against the most tempting one that this principle rules out."""
        if (hint := self.hint()).principle is principle:
            return hint
        others = (self.compare(self.best, move, principle) for move in self.ranked[1:4])
        return next((each for each in others if each.principle is principle), hint)

    def _highest_other(self) -> Move:
        loose = arrange(self.position.held).loose
        return max(
            self.ranked[1:],
            key=lambda move: move.card.points if move.card and move.card in loose else 0,
        )

    @property
    def orders(self) -> Sequence[Position]:
        """The position, with each order of play that it may have had."""
        return [self.position]

    @cached_property
    def _wants(self) -> list[float]:
        wants: list[float] = expert.rough_wants(self.orders, self.level).tolist()
        return wants

    def _wanted(self, card: Card) -> float:
        return self._wants[card.index]


def advise_all(positions: Sequence[Position], level: str | None = None) -> list[Advice]:
    """Many positions, such as all of a hand's, judged in one batch."""
    values = expert.appraise_all(positions, level) if positions else []
    return [Advice(each, level, found) for each, found in zip(positions, values, strict=True)]


def _obvious(found: Comparison) -> Comparison:
    return replace(found, is_obvious=found.case.why is not Why.FIGURES)
