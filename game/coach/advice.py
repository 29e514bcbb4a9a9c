"""The coach's view of a position: every move with its cost and facts, and any two compared."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from game.coach.costs import LEAST_MISTAKE, with_gin_first
from game.coach.facts import Facts
from game.coach.why import Case, Why, case_between, plain_case
from game.engine.cards import Card, Cards
from game.engine.melds import arrange
from game.engine.moves import TAKE, Action, Move
from game.engine.position import Position, after_taking
from game.opponent import expert, steady
from game.opponent.principles.keys import Principle

# The expert's move is advised over a sound player's only if it gains this many points, and it must
# gain more where the cards show no reason, since a player could learn nothing from it.
_LEAST_GAIN, _LEAST_UNEXPLAINED_GAIN = 0.25, 1.0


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
        return max(0, self.other.estimate.cost - self.better.estimate.cost)

    @property
    def is_about_points(self) -> bool:
        """Points decide a long game, unless the score matters much more than they do."""
        points = self.better.points - self.other.points
        chance = self.better.wins_game - self.other.wins_game
        tell_it = 2 * points + 1 >= self.cost or points > 0 >= chance
        return bool(self.position.public.rules.target) and tell_it

    def figure(self, facts: Facts) -> int:
        """What a move is worth: points to expect, or else the chance of winning the game."""
        return facts.points if self.is_about_points else facts.wins_game

    @property
    def gap(self) -> int:
        return self.figure(self.better) - self.figure(self.other)

    @property
    def is_close(self) -> bool:
        return abs(self.gap) <= 1 and self.cost < LEAST_MISTAKE


class Advice:
    """It knows only what one seat does. Facts are worked out when they are asked for."""

    def __init__(
        self,
        position: Position,
        level: str | None = None,
        values: dict[Move, expert.Appraisal] | None = None,
    ) -> None:
        self.position, self.level = position, level
        self._values = with_gin_first(position, values or expert.appraise(position, level))
        self._facts: dict[Move, Facts] = {}

    @cached_property
    def sound(self) -> Move:
        """The move that a sound player would make."""
        return steady.choose_move(self.position)

    @cached_property
    def best(self) -> Move:
        first, gain = next(iter(self._values)), self._values[self.sound].cost
        if self._values[first].win_chance == 1 > self._values[self.sound].win_chance:
            return first
        if gain < _LEAST_GAIN:
            return self.sound
        is_clear = (
            gain >= _LEAST_UNEXPLAINED_GAIN or self.compare(first, self.sound).case.is_visible
        )
        return first if is_clear else self.sound

    @property
    def ranked(self) -> list[Move]:
        """Every legal move: the best, and then the others by rising cost."""
        return sorted(self._values, key=lambda move: (move != self.best, self.cost(move)))

    def cost(self, move: Move) -> float:
        return max(0.0, self._values[move].cost - self._values[self.best].cost)

    def estimate(self, move: Move) -> expert.Appraisal:
        return self._values[move]

    def is_mistake(self, move: Move) -> bool:
        # The first test is implied by the second, and saves asking the sound player.
        return self._values[move].cost >= LEAST_MISTAKE and self.cost(move) >= LEAST_MISTAKE

    def best_with(self, card: Card) -> Move | None:
        """The better of discarding a card and knocking with it, if it may be thrown at all."""
        return next((move for move in self.ranked if move.card == card), None)

    def best_of(self, action: Action) -> Move | None:
        return next((move for move in self.ranked if move.action is action), None)

    def facts(self, move: Move) -> Facts:
        if move not in self._facts:
            throw, estimate = move if move.action.throws_a_card else None, self._values[move]
            if move == TAKE:
                throw = self.once_taken.best
                # The coach's throw may not be the expert's. The two are worth about the same, but
                # may end the hand differently, as when only the coach's is a knock.
                estimate = replace(estimate, endings=self.once_taken.estimate(throw).endings)
            self._facts[move] = Facts(self.position, move, throw, estimate)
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

    @cached_property
    def once_taken(self) -> "Advice":
        return Advice(after_taking(self.position), self.level)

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


def advise_briefly(decisions: Sequence[tuple[Position, Move]], level: str | None) -> list[Advice]:
    """Enough to judge each move, in half the time. Throws that nobody would make are left out."""
    positions = [position for position, _ in decisions]
    sound = [steady.choose_move(position) for position in positions]
    also = [
        Cards.of(filter(None, [move.card, other.card]))
        for (_, move), other in zip(decisions, sound, strict=True)
    ]
    values = expert.appraise_all(positions, level, also)
    found = [Advice(each, level, moves) for each, moves in zip(positions, values, strict=True)]
    for advice, move in zip(found, sound, strict=True):
        advice.sound = move
    return found


def _obvious(found: Comparison) -> Comparison:
    return replace(found, is_obvious=found.case.why is not Why.FIGURES)
