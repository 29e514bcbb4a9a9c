"""A question that is answered by making a move, and the coach's verdict on that move."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.verdicts import verdict_on
from game.engine.cards import Card
from game.engine.moves import Action, Move, Seat
from game.engine.position import Position, legal_moves, objection
from game.engine.public import Phase
from game.opponent.principles.names import Principle
from game.web.advice.principles import PRINCIPLE_TEXTS
from game.web.advice.side_by_side import assumption
from game.web.advice.study import MoveCritique, in_combinations
from game.web.common.text import Text, why_refused
from game.web.rules import house_rules
from game.web.table.forms import UnreadableMoveError, read_move

# The form sends `again` after a wrong answer, and `show` if the player asks to see the right one.
ANSWER_FIELDS = "action", "card", "again", "show"


class MoveQuestion:
    """A position in which to choose a move, with all that exercises/question.html shows of it.

    The coach assumes that the opponent is the computer at `level`, or else a mix of opponents. It
    explains a move by the principle `teaches` wherever that principle applies.
    """

    def __init__(
        self, position: Position, teaches: Principle | None = None, level: str | None = None
    ) -> None:
        self.position = position
        self.teaches = teaches
        self.level = level
        public, moves = position.public, legal_moves(position)
        self.hand = in_combinations(position.held)
        self.actions = list(dict.fromkeys(move.action for move in moves))
        self.discardable = [move.card for move in moves if move.card]
        self.card_on_offer = None if public.phase is Phase.DISCARD else public.pile[-1]
        self.opponent_took = self._cards_moved(position.seat.other, Action.TAKE)
        self.player_took = self._cards_moved(position.seat, Action.TAKE)
        self.opponent_discarded = self._cards_moved(position.seat.other, Action.DISCARD)
        self.player_discarded = self._cards_moved(position.seat, Action.DISCARD)
        self.house_rules = house_rules.departures(public.rules)
        self.assumption = assumption(level)

    def judge(self, move: Move | None = None) -> MoveCritique:
        """Return the coach's verdict on a legal move or, by default, on the best move."""
        advice = Advice(self.position, self.level)
        move = move or advice.best
        return MoveCritique(verdict_on(advice, move), advice.explain(move, self.teaches))

    def _cards_moved(self, seat: Seat, action: Action) -> list[tuple[Card, bool]]:
        """Return a seat's takes or its discards, in order, and whether each card left the pile."""
        history = self.position.public.history
        takes = {index for index, step in enumerate(history) if step.action is Action.TAKE}
        # A discard left the pile if the very next move took it.
        return [
            (step.card, action is Action.TAKE or index + 1 in takes)
            for index, step in enumerate(history)
            if step.card and (step.seat, step.action) == (seat, action)
        ]


@dataclass(frozen=True)
class MoveAttempt:
    template = "exercises/move.html"

    question: MoveQuestion
    headline: str = ""
    critique: MoveCritique | None = None
    notice: str = ""
    has_missed: bool = False
    hides_best_move: bool = False

    @property
    def is_over(self) -> bool:
        """Whether the player has made a good enough move, or has asked to see the answer."""
        return self.critique is not None and not self.critique.verdict.is_mistake

    @property
    def rule_of_thumb(self) -> Text:
        principle = self.critique and self.critique.hint.principle
        return PRINCIPLE_TEXTS[principle].rule if principle else ""


def try_move(question: MoveQuestion, answer: QueryDict, is_lesson: bool = False) -> MoveAttempt:
    """Judge the answer. The coach is run only if there is an answer, so crawlers cost little.

    A lesson reveals the best move after the first wrong answer, and a puzzle after the second.
    """
    has_missed = "again" in answer
    if "show" in answer:
        return MoveAttempt(question, _("The answer"), question.judge())
    if "action" not in answer:
        return MoveAttempt(question, has_missed=has_missed)
    try:
        move = read_move(answer)
    except UnreadableMoveError as error:
        return MoveAttempt(question, notice=str(error), has_missed=has_missed)
    if refusal := objection(question.position, move):
        return MoveAttempt(question, notice=why_refused(refusal), has_missed=has_missed)
    critique = question.judge(move)
    headline = _headline(critique)
    if is_lesson or not critique.verdict.is_mistake:
        return MoveAttempt(question, headline, critique)
    is_first_miss = not has_missed
    return MoveAttempt(question, headline, critique, has_missed=True, hides_best_move=is_first_miss)


def _headline(critique: MoveCritique) -> str:
    if critique.verdict.is_best:
        return _("That is the best move")
    if critique.verdict.is_mistake:
        return _("There is a better move")
    if critique.comparison.is_close:
        return _("That is about as good as the best")
    return _("That is a good move, but not the best")
