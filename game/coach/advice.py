"""The coach's view of a position: every move with its cost and facts, and any two compared."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from game.coach.cases import Case, Why
from game.coach.costs import LEAST_MISTAKE, priced
from game.coach.discards import either_case, plain_case
from game.coach.facts import Facts
from game.coach.why import case_between
from game.engine.cards import Card, Cards
from game.engine.moves import Action, Move
from game.engine.position import Position
from game.opponent import expert, steady
from game.opponent.principles.names import Principle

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
    """Whether the reason stands by itself, so that the other move needs no mention."""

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

    @property
    def has_no_favourite(self) -> bool:
        """Whether they are close, and the cards show no reason to prefer the better one."""
        return self.is_close and self.case.why in (Why.NONE_IN_VIEW, Why.BOTH_LONE)


class Advice:
    """It knows only what one seat does. Facts are worked out when they are asked for."""

    def __init__(
        self,
        position: Position,
        level: str | None = None,
        values: dict[Move, expert.Appraisal] | None = None,
        orders: Sequence[Position] = (),
    ) -> None:
        """`orders` has each order of play that the position may have had, if that is unknown."""
        self.position, self.level, self.orders = position, level, orders or [position]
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
        case = case_between(one, another, self.what_if, teaches)
        found = Comparison(one, another, case, self.level)
        if found.is_close and case.why is Why.NONE_IN_VIEW and not (one.knocks or another.knocks):
            return replace(found, case=either_case(one, another) or case)
        return found

    def against(self, move: Move, teaches: Principle | None = None) -> Comparison:
        """Why not this move? Asked about the best one, this is the hint."""
        if move != self.best:
            return self.compare(self.best, move, teaches)
        return self.teaching(teaches) if teaches else self.hint()

    def hint(self) -> Comparison:
        found = self.compare(self.best, self.rival)
        is_plain = self.best == self.sound and not found.case.is_about_safety
        if not self.best.card:
            return replace(found, is_obvious=is_plain and found.case.why is not Why.NONE_IN_VIEW)
        if (is_plain or found.is_close) and not (found.better.knocks or found.other.knocks):
            plain = plain_case(found.better)
            return replace(found, case=plain, is_obvious=True) if plain else found
        return found

    def teaching(self, principle: Principle) -> Comparison:
        """The best move against the most tempting one that this principle rules out."""
        tempting = dict.fromkeys([self.rival, *self.ranked[1:4]])
        found = (self.compare(self.best, move, principle) for move in tempting)
        return next((each for each in found if each.principle is principle), None) or self.hint()

    @cached_property
    def rival(self) -> Move:
        """The move that a player would most likely consider in place of the best."""
        best, others = self.best, self.ranked[1:]
        if best != self.sound or not others:
            return self.sound
        if not best.card:
            return others[0]
        discards = {
            move.card: move for move in others if move.card and move.action is Action.DISCARD
        }
        if best.action is Action.KNOCK:
            knocks = {move.card for move in self.ranked if move.action is Action.KNOCK}
            return next((discards[card] for card in discards if card in knocks), others[0])
        shape = self.facts(best).shape_before
        higher = Cards.of(card for card in shape.loose if card.points > best.card.points)
        for cards in (higher & shape.lone, higher, shape.lone, shape.loose):
            if tempting := [card for card in discards if card in cards]:
                return discards[max(tempting, key=lambda card: card.points)]
        return others[0]

    def what_if(self, discards: tuple[Card, Card], draws: Cards) -> expert.DiscardGaps:
        return expert.discard_gaps(self.orders, self.level, discards, draws)


def advise_all(positions: Sequence[Position], level: str | None = None) -> list[Advice]:
    """Many positions, such as all of a hand's, judged in one batch."""
    values = expert.appraise_all(positions, level)
    return [Advice(each, level, found) for each, found in zip(positions, values, strict=True)]
