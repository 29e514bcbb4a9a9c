"""The coach's advice on a position: every legal move with its cost, and any two moves compared.

A move's cost is the chance of winning that it gives up against the best move, converted to points.
docs/features.md has the method. The advice uses only what the player to move can see.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from game.coach.facts import MoveFacts
from game.coach.reasons import (
    Case,
    Why,
    case_for,
    case_for_either_discard,
    case_for_obvious_discard,
)
from game.engine.cards import Card, Cards
from game.engine.melds import deadwood
from game.engine.moves import DRAW, Action, Move
from game.engine.position import Position, goes_gin
from game.opponent import expert, steady
from game.opponent.expert import Appraisal
from game.opponent.principles.names import Principle

# A move counts as a mistake if it costs at least this many points.
MIN_MISTAKE_COST = 2.0
# If the costs of two moves are fewer points apart than this, the coach says that either will do.
_MIN_CLEAR_DIFFERENCE = 1


@dataclass(frozen=True)
class Comparison:
    """Two moves in one position, and the reason why the first is better."""

    better: MoveFacts
    other: MoveFacts
    """The worse move or, if only one move is legal, that same move again."""
    case: Case
    level: str | None
    """The opponent that the figures assume. None means a mix of weak and strong opponents."""
    is_obvious: bool = False
    """Whether the reason makes sense by itself, so that a hint need not mention the other move."""

    @property
    def position(self) -> Position:
        return self.better.position

    @property
    def principle(self) -> Principle | None:
        return self.case.why.principle

    @property
    def cost(self) -> float:
        return round(self.other.appraisal.cost - self.better.appraisal.cost, 1)

    @property
    def is_close(self) -> bool:
        return self.cost < _MIN_CLEAR_DIFFERENCE

    @property
    def has_no_favourite(self) -> bool:
        """Whether the two moves are worth nearly the same, and the cards favour neither."""
        return self.is_close and self.case.why in (Why.NO_VISIBLE_REASON, Why.BOTH_ISOLATED)


class Advice:
    def __init__(
        self,
        position: Position,
        level: str | None = None,
        appraisals: dict[Move, Appraisal] | None = None,
        orders: Sequence[Position] = (),
    ) -> None:
        """If the order of earlier play is unknown, `orders` has a position for each guess at it."""
        self.position = position
        self.level = level
        self.orders = orders or [position]
        appraisals = appraisals or expert.appraise(position, level)
        self.appraisals = _with_final_costs(position, appraisals)
        self.ranked = list(self.appraisals)
        """Every legal move: the best, and then the others by rising cost."""
        self.best = self.ranked[0]
        self._facts: dict[Move, MoveFacts] = {}

    def cost(self, move: Move) -> float:
        return self.appraisals[move].cost

    def is_mistake(self, move: Move) -> bool:
        return self.cost(move) >= MIN_MISTAKE_COST

    def facts(self, move: Move) -> MoveFacts:
        if move not in self._facts:
            self._facts[move] = MoveFacts(self.position, move, self.appraisals[move])
        return self._facts[move]

    def best_with_card(self, card: Card) -> Move | None:
        """Return the better of discarding this card and knocking with it, if either is legal."""
        return next((move for move in self.ranked if move.card == card), None)

    def best_with_action(self, action: Action) -> Move | None:
        return next((move for move in self.ranked if move.action is action), None)

    @cached_property
    def baseline_move(self) -> Move:
        """The move of a competent but ordinary player, for whom the `steady` level stands in."""
        return steady.choose_move(self.position)

    @cached_property
    def tempting_move(self) -> Move:
        """The move that a player would most likely consider in place of the best one."""
        if self.best != self.baseline_move or len(self.ranked) == 1:
            return self.baseline_move
        return self._tempting_discard() or self.ranked[1]

    def _tempting_discard(self) -> Move | None:
        if not (advised := self.best.card):
            return None
        discards = {m.card: m for m in self.ranked[1:] if m.card and m.action is Action.DISCARD}
        if self.best.action is Action.KNOCK:
            # The alternative to knocking is to play on with a hand that could have knocked.
            knocks = {move.card for move in self.ranked if move.action is Action.KNOCK}
            return next((move for card, move in discards.items() if card in knocks), None)
        shape = self.facts(self.best).shape_before
        isolated = shape.isolated

        def temptation(card: Card) -> tuple[bool, bool, int]:
            return card.points > advised.points, card in isolated, card.points

        unmelded = [card for card in discards if card in shape.loose]
        return discards[max(unmelded, key=temptation)] if unmelded else None

    def compare(self, better: Move, other: Move, teaches: Principle | None = None) -> Comparison:
        """Say why one move beats another, preferring a reason on the principle `teaches`."""
        both = self.facts(better), self.facts(other)
        if better == other:
            return Comparison(*both, Case(Why.ONLY_MOVE), self.level)
        comparison = Comparison(*both, case_for(*both, self.discard_gaps, teaches), self.level)
        if comparison.has_no_favourite and (case := case_for_either_discard(*both)):
            return replace(comparison, case=case)
        return comparison

    def explain(self, move: Move, teaches: Principle | None = None) -> Comparison:
        """Say why a move is worse than the best one or, if it is the best one, why that is."""
        if move != self.best:
            return self.compare(self.best, move, teaches)
        return self.hint_about(teaches) if teaches else self.hint()

    def hint(self) -> Comparison:
        """Compare the best move with the most tempting other one. A routine choice is "obvious"."""
        comparison = self.compare(self.best, self.tempting_move)
        case = comparison.case
        is_routine = self.best == self.baseline_move and not case.is_about_safety
        if not self.best.card:
            has_reason = case.why is not Why.NO_VISIBLE_REASON
            return replace(comparison, is_obvious=is_routine and has_reason)
        is_about_knocking = comparison.better.knocks or comparison.other.knocks
        if is_about_knocking or not (is_routine or comparison.is_close):
            return comparison
        obvious = case_for_obvious_discard(comparison.better)
        return replace(comparison, case=obvious, is_obvious=True) if obvious else comparison

    def hint_about(self, principle: Principle) -> Comparison:
        """Return a hint whose reason is this principle if there is one, or else the usual hint."""
        for move in dict.fromkeys([self.tempting_move, *self.ranked[1:4]]):
            comparison = self.compare(self.best, move, principle)
            if comparison.principle is principle:
                return comparison
        return self.hint()

    def discard_gaps(self, discards: tuple[Card, Card], draws: Cards) -> expert.DiscardGaps:
        return expert.discard_gaps(self.orders, self.level, discards, draws)


def advise_all(positions: Sequence[Position], level: str | None = None) -> list[Advice]:
    """Return the advice on each position. The expert runs once for them all, which is faster."""
    pairs = zip(positions, expert.appraise_all(positions, level), strict=True)
    return [Advice(position, level, appraisals) for position, appraisals in pairs]


def only_winning_matters(position: Position) -> bool:
    """Return whether this hand may well end the game, so that win chances replace costs."""
    public = position.public
    leader_needs, trailer_needs = sorted(public.rules.target - score for score in public.score)
    return leader_needs <= 10 or trailer_needs <= 30


def _with_final_costs(
    position: Position, appraisals: dict[Move, Appraisal]
) -> dict[Move, Appraisal]:
    """Return the expert's appraisals with the rounded costs that every page shows, cheapest first.

    Passing up gin always costs at least `MIN_MISTAKE_COST`. In a game of one hand, a player who
    passes it up still wins so often that the expert's own cost would be too small to count.
    """
    gins = {move for move in appraisals if goes_gin(position, move)}
    if gins:
        # The expert's first choice is gin, or else a draw after which gin is certain.
        gins.add(next(iter(appraisals)))
    if gins and not deadwood(position.held):
        gins.add(DRAW)  # Whichever card is drawn can be discarded for gin.
    costs = {
        move: round(max(appraisal.cost, MIN_MISTAKE_COST if gins and move not in gins else 0), 1)
        for move, appraisal in appraisals.items()
    }
    ranked = sorted(costs, key=lambda move: costs[move])
    return {move: replace(appraisals[move], cost=costs[move]) for move in ranked}
