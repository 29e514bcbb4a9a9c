"""A question that is answered with a move, and the coach's verdict on the one that was tried."""

from typing import NamedTuple

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.verdicts import verdict_on
from game.engine.cards import Card
from game.engine.position import Position, objection
from game.opponent.principles.keys import Principle
from game.web.advice.finding import Finding, finding_on
from game.web.common.refusals import why_refused
from game.web.exercises.question import Question, question_at
from game.web.table.move import UnreadableMoveError, read_move


class MoveAttempt(NamedTuple):
    question: Question
    notice: str = ""
    headline: str = ""
    finding: Finding | None = None
    thrown: Card | None = None
    asks_for: str = "move"

    @property
    def is_over(self) -> bool:
        """Whether the move was right."""
        return self.finding is not None and not self.finding.verdict.is_mistake


def try_move(
    request: HttpRequest,
    position: Position,
    level: str | None = None,
    teaches: Principle | None = None,
    sent: QueryDict | None = None,
) -> MoveAttempt:
    """The expert is asked only once a legal move has been tried, so a crawl costs little."""
    question, sent = question_at(position, level), sent or request.GET
    if "action" not in sent:
        return MoveAttempt(question)
    try:
        move = read_move(sent)
    except UnreadableMoveError as error:
        return MoveAttempt(question, str(error))
    if refusal := objection(position, move):
        return MoveAttempt(question, why_refused(refusal))
    advice = Advice(position, level)
    finding = finding_on(verdict_on(advice, move), advice, advice.against(move, teaches))
    return MoveAttempt(question, "", _headline(finding), finding, move.card)


def _headline(finding: Finding) -> str:
    if finding.verdict.move == finding.verdict.best:
        return _("That is the best move")
    if finding.verdict.is_mistake:
        return _("There is a better move")
    if finding.comparison.is_close:
        return _("That is about as good as the best")
    return _("That is a good move, but not the best")
