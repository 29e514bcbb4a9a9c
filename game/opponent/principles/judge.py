"""Gives each move its worth by each principle.

The unit is the log of the odds: of two moves a unit apart, the expert plays the better e times as
often. Only the differences between the moves of one position mean anything.
"""

from functools import cached_property
from math import exp
from typing import NamedTuple

from game.engine.cards import Card
from game.engine.moves import BIG_GIN, TAKE, Action, Move
from game.engine.position import Position
from game.engine.rules import HAND_SIZE
from game.opponent.principles import hard_rules, knocking, taking
from game.opponent.principles.keys import Principle
from game.opponent.principles.masks import cards_in, solve
from game.opponent.principles.playing import OF_THE_HAND, OF_THE_THROW, Plan, plan_of
from game.opponent.principles.situation import situation_of
from game.opponent.principles.weights import Weights, aims, fitted

Worths = dict[Principle, float]


class Weighed(NamedTuple):
    total: float
    worths: Worths
    plan: Plan
    ending: Move | None
    """The discard or knock that ends the turn. Before a draw it is not known."""


class Judge:
    """Weighs the legal moves of one position. `without` leaves a principle out, to measure it."""

    def __init__(
        self, position: Position, weights: Weights | None = None, without: Principle | None = None
    ) -> None:
        self.position, self.weights, self.without = position, weights or fitted(), without
        self.situation = situation_of(position, without is not Principle.PLAY_TO_THE_SCORE)
        # With ten cards held, every throw that is weighed follows a take.
        self.top = position.public.pile[-1] if len(position.held) == HAND_SIZE else None
        self._eleven = eleven = position.held.mask | self.situation.barred
        throws = cards_in(eleven ^ self.situation.barred)
        self.throws = [(solve(eleven ^ card.mask)[0], card) for card in throws]
        """Each card that may be thrown, after the deadwood that it leaves."""
        self.least, self.lowest = min(self.throws, key=lambda throw: throw[0])
        # A throw that leaves more deadwood than this comes out of a meld.
        self._most = max(solve(eleven)[0] - 1, self.least)
        self._aims = aims(self.situation)

    def weigh(self, move: Move) -> Weighed:
        if move == TAKE:
            return self._take()
        if move.action is Action.KNOCK:
            return self._knock(move)
        return self._discard(move.card) if move.card else self.drawing

    def loose_throws(self) -> list[Card]:
        return [card for left, card in self.throws if left <= self._most]

    @cached_property
    def drawing(self) -> Weighed:
        plan = plan_of(self.situation, None, None)
        return self._weighed(self._hand_worths(plan), plan, None)

    @cached_property
    def best_discard(self) -> Weighed:
        cards = self.loose_throws()
        if self.without is Principle.MAKE_MELDS:
            cards = [card for _, card in self.throws]
        if self.without is not Principle.SHED_HIGH_CARDS:
            lowest = hard_rules.lowest_throw(self.situation, self._eleven)
            cards = [card for card in cards if card.points >= lowest]
        return max(map(self._discard, cards), key=lambda each: each.total)

    def best_ending(self) -> Weighed:
        public = self.position.public
        if public.rules.big_gin and not solve(self._eleven)[0]:
            return self._knock(BIG_GIN)
        if self.least > self.situation.limit:
            return self.best_discard
        knock = self._knock(Move(Action.KNOCK, self.lowest))
        must_knock = public.is_fiftieth_card
        return knock if must_knock or knock.total > self.best_discard.total else self.best_discard

    def undercut_chance(self, deadwood: int) -> float:
        measures = knocking.undercut_measures(self.situation, deadwood)
        return 1 / (1 + exp(-_dot(self.weights.undercut, measures))) if deadwood else 0

    def _discard(self, card: Card) -> Weighed:
        plan = plan_of(self.situation, self.top, card)
        worths = self._hand_worths(plan)
        for principle, measures in OF_THE_THROW.items():
            worths[principle] = self._worth(principle, measures(plan))
        worths[Principle.SHED_HIGH_CARDS] -= hard_rules.BREACH * bool(
            hard_rules.higher_lone_cards(plan)
        )
        worths[Principle.MAKE_MELDS] -= hard_rules.BREACH * (plan.prospects.deadwood > self._most)
        return self._weighed(worths, plan, Move(Action.DISCARD, card))

    def _knock(self, move: Move) -> Weighed:
        """A knock starts from the best discard's worths, so only its own reasons set it apart."""
        waiting, plan = self.best_discard, plan_of(self.situation, self.top, move.card)
        worths, deadwood = dict(waiting.worths), plan.prospects.deadwood
        if not deadwood:
            worths[Principle.GO_FOR_GIN] += hard_rules.GIN if move.card else hard_rules.BIG_GIN
            return Weighed(sum(worths.values()), worths, plan, move)
        undercut = self.undercut_chance(self.least)
        for key, measures in knocking.measures(waiting.plan, self.least, undercut).items():
            worths[key] = worths.get(key, 0) + _dot(self.weights.knocking[key], measures)
        if hard_rules.is_time_to_knock(waiting.plan, undercut):
            # Just enough to outweigh waiting, or every card that allows this knock would be taken.
            shortfall = sum(waiting.worths.values()) - sum(worths.values())
            worths[Principle.KNOCK_EARLY] += max(0, shortfall + hard_rules.NARROW_LEAD)
        excess = deadwood - self.least
        worths[Principle.SHED_HIGH_CARDS] -= hard_rules.EACH_POINT_OVER_THE_LOWEST_KNOCK * excess
        return self._weighed(worths, plan, move)

    def _take(self) -> Weighed:
        _, after, plan, ending = self.best_ending()
        if self.position.public.is_fiftieth_card:
            # The choice is between this knock and a dead hand, so the cards have no future.
            waiting, passing = self.best_discard.worths, self.drawing.worths
            worths = {key: after[key] - waiting.get(key, 0) + passing.get(key, 0) for key in after}
        else:
            # A draw is followed by a discard too, so the danger of this one is no reason to draw.
            worths = {key: worth for key, worth in after.items() if key not in OF_THE_THROW}
            cost = self._worth(Principle.TAKE_ONLY_MELDS, taking.measures(plan, self.drawing.plan))
            worths[Principle.TAKE_ONLY_MELDS] = cost - hard_rules.BREACH * hard_rules.is_on_spec(
                self.position
            )
        return self._weighed(worths, plan, ending)

    def _hand_worths(self, plan: Plan) -> Worths:
        return {key: self._worth(key, measures(plan)) for key, measures in OF_THE_HAND.items()}

    def _worth(self, principle: Principle, measures: dict[str, float]) -> float:
        weights, (points, win, gin), total = self.weights.playing[principle], self._aims, 0.0
        for name, value in measures.items():
            if value:
                for_points, for_win, for_gin = weights[name]
                total += value * (for_points * points + for_win * win + for_gin * gin)
        return total

    def _weighed(self, worths: Worths, plan: Plan, ending: Move | None) -> Weighed:
        if self.without:
            worths[self.without] = 0
        return Weighed(sum(worths.values()), worths, plan, ending)


def _dot(weights: dict[str, float], measures: dict[str, float]) -> float:
    return sum([weights[name] * value for name, value in measures.items()])
