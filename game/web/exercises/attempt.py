"""A position set as a question, and the coach's verdict on the move that the address tries."""

from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.coach.advice import Choices
from game.engine.cards import Card
from game.engine.moves import Move
from game.engine.position import Position, objection
from game.guards import limits
from game.web.advice.finding import Finding, finding_on
from game.web.common.refusals import why_refused
from game.web.exercises.decision import Decision, decision_at
from game.web.table.move import UnreadableMoveError, read_move


class Verdict(NamedTuple):
    headline: str
    finding: Finding
    is_mistake: bool


class Attempt(NamedTuple):
    decision: Decision
    notice: str = ""
    verdict: Verdict | None = None
    thrown: Card | None = None

    @property
    def is_right(self) -> bool:
        return self.verdict is not None and not self.verdict.is_mistake


def attempt_at(request: HttpRequest, position: Position) -> Attempt:
    """The expert is asked only once a legal move has been tried, so a crawl costs little."""
    decision = decision_at(position)
    if "action" not in request.GET:
        return Attempt(decision)
    try:
        move = read_move(request.GET)
    except UnreadableMoveError as error:
        return Attempt(decision, str(error))
    if refusal := objection(position, move):
        return Attempt(decision, why_refused(refusal))
    limits.THINKING.spend(request)
    return Attempt(decision, verdict=_verdict_on(position, move), thrown=move.card)


def _verdict_on(position: Position, move: Move) -> Verdict:
    choices = Choices(position)
    finding = finding_on(choices, move)
    if move == choices.advised:
        return Verdict(_("That is the best move"), finding, is_mistake=False)
    if not choices.is_mistake(move):
        return Verdict(_("That is about as good as the best"), finding, is_mistake=False)
    return Verdict(_("There is a better move"), finding, is_mistake=True)
