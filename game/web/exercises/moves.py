"""A question that is answered with a move, and the coach's verdict on the one that was tried."""

from typing import NamedTuple

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.verdicts import verdict_on
from game.engine.cards import Card
from game.engine.moves import Move
from game.engine.position import Position, objection
from game.opponent.principles.keys import Principle
from game.web.advice.finding import Finding, finding_on
from game.web.advice.principles import PRINCIPLE_TEXTS
from game.web.common.text import Text, why_refused
from game.web.exercises.question import Question, question_at
from game.web.table.forms import UnreadableMoveError, read_move

# `again` says that this is not the first try, and `show` asks for the answer.
ANSWER_FIELDS = "action", "card", "again", "show"


class MoveAttempt(NamedTuple):
    question: Question
    notice: str = ""
    headline: str = ""
    finding: Finding | None = None
    thrown: Card | None = None
    nudge: Text = ""
    is_withheld: bool = False
    """After a first miss, only the nudge is given, and not the better move."""
    has_missed: bool = False
    asks_for: str = "move"

    @property
    def is_over(self) -> bool:
        """Whether the move was right, or the answer was asked for."""
        return self.finding is not None and not self.finding.verdict.is_mistake


def try_move(
    request: HttpRequest,
    position: Position,
    level: str | None = None,
    teaches: Principle | None = None,
    sent: QueryDict | None = None,
    explains_at_once: bool = False,
) -> MoveAttempt:
    """The expert is asked only once a legal move has been tried, so a crawl costs little."""
    question, sent = question_at(position, level), sent or request.GET
    unanswered = MoveAttempt(question, has_missed="again" in sent)
    if "show" in sent:
        advice = Advice(position, level)
        finding = _finding(advice, advice.best, teaches)
        return MoveAttempt(question, "", _("The answer"), finding, advice.best.card)
    if "action" not in sent:
        return unanswered
    try:
        move = read_move(sent)
    except UnreadableMoveError as error:
        return unanswered._replace(notice=str(error))
    if refusal := objection(position, move):
        return unanswered._replace(notice=why_refused(refusal))
    finding = _finding(Advice(position, level), move, teaches)
    attempt = MoveAttempt(question, "", _headline(finding), finding, move.card)
    if attempt.is_over or explains_at_once:
        return attempt
    if unanswered.has_missed:
        return attempt._replace(has_missed=True)
    principle = finding.hint.principle
    nudge = PRINCIPLE_TEXTS[principle].rule if principle else ""
    return attempt._replace(nudge=nudge, is_withheld=True, has_missed=True)


def _finding(advice: Advice, move: Move, teaches: Principle | None) -> Finding:
    return finding_on(verdict_on(advice, move), advice.against(move, teaches))


def _headline(finding: Finding) -> str:
    if finding.verdict.move == finding.verdict.best:
        return _("That is the best move")
    if finding.verdict.is_mistake:
        return _("There is a better move")
    if finding.comparison.is_close:
        return _("That is about as good as the best")
    return _("That is a good move, but not the best")
