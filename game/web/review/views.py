"""The review of a finished hand or of a game, for its owner alone."""

from collections.abc import Callable
from functools import partial

from django.core.paginator import Paginator
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from game.coach.effort import FOR_A_REQUEST, TO_EXPLAIN, effort_to_judge
from game.models import Hand
from game.store import codec, history
from game.web.analyses import AnalysedHand, Progress, Work, all_moves, analyse, own_moves
from game.web.board.playing_on import play_on
from game.web.board.steps import Moment
from game.web.board.watched import watched
from game.web.common import visitor
from game.web.common.self_redirects import may_redirect, own_url, redirect_to_self, redirects_so_far
from game.web.review.findings import (
    effort_of_findings,
    findings_in,
    mistakes_by_hand,
    mistakes_by_principle,
)
from game.web.review.transcript import transcript_of
from game.web.table.render import table_form

# Few games to 100 are longer.
_HANDS_A_PAGE = 15
# The request after the last redirect must draw the page. It judges a little, so a reload gets on.
_EFFORT_AT_LAST = 40
# A step also shows the chance that the other side holds each card.
_EFFORT_OF_A_GRID = 20


@require_safe
def review(request: HttpRequest, hand_id: int, number: int | None = None) -> HttpResponse:
    finished = visitor.finished_hand_or_404(request, hand_id)
    to_draw = partial(_effort_of_step, number) if number else effort_of_findings
    if isinstance(progress := _analysed(request, [finished], all_moves, to_draw), HttpResponse):
        return progress
    if not progress.done:
        raise Http404
    [hand] = progress.done
    if number is not None and not 1 <= number <= len(hand.revealed.positions):
        raise Http404
    context = {
        "moment": Moment(watched(hand.revealed), number or 0, request.GET.dict(), hand.analysis),
        "revealed": hand.revealed,
        "findings": None if number else findings_in([hand], hand.revealed.level, progress.spent),
    }
    return render(request, "review/review.html", context)


def _to_the_step(request: HttpRequest, hand_id: int, number: int) -> HttpResponse:
    return redirect("review", hand_id, number)


@table_form(_to_the_step)
def play_from(request: HttpRequest, hand_id: int, number: int) -> HttpResponse:
    finished = visitor.finished_hand_or_404(request, hand_id)
    if not (hand := history.played_hand(finished)):
        raise Http404
    return play_on(request, hand, number, finished.game.level, codec.score_of(finished))


@require_safe
def game_review(request: HttpRequest, game_id: int) -> HttpResponse:
    player = visitor.player_or_404(request)
    game = get_object_or_404(player.games, pk=game_id)
    finished = history.finished_hands(player).filter(game=game).order_by("number")
    page = Paginator(finished, _HANDS_A_PAGE).get_page(request.GET.get("page"))
    progress = _analysed(request, list(page), own_moves, effort_of_findings)
    if isinstance(progress, HttpResponse):
        return progress
    hands = progress.done
    context = {
        "game_id": game_id,
        "page": page,
        "is_a_part": progress.has_more or page.has_other_pages(),
        "later_page": page.number if progress.has_more else page.has_next() and page.number + 1,
        "findings": hands and findings_in(hands, game.level, progress.spent),
        "by_hand": mistakes_by_hand(hands),
        "by_principle": mistakes_by_principle(hands),
    }
    return render(request, "review/game.html", context)


@require_safe
def transcript(request: HttpRequest, hand_id: int) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="gin-hand-{hand_id}.txt"'}
    if revealed := history.reveal_unless_damaged(visitor.finished_hand_or_404(request, hand_id)):
        return HttpResponse(transcript_of(revealed), "text/plain; charset=utf-8", headers=headers)
    raise Http404


def _effort_of_step(number: int, hands: list[AnalysedHand]) -> int:
    """The last step is the result, which has no move to explain."""
    shown = [both for hand in hands for both in hand.revealed.positions[:-1][number - 1 : number]]
    movers = (both[both[0].public.to_move] for both in shown)
    return _EFFORT_OF_A_GRID + sum(effort_to_judge(each) + TO_EXPLAIN for each in movers)


def _analysed(
    request: HttpRequest,
    hands: list[Hand],
    work: Work,
    effort_to_draw: Callable[[list[AnalysedHand]], int],
) -> Progress | HttpResponse:
    """The response asks again if judging is unfinished, or has left too little for the page."""
    progress = analyse(hands, work, FOR_A_REQUEST if may_redirect(request) else _EFFORT_AT_LAST)
    is_spent = progress.spent and progress.spent + effort_to_draw(progress.done) > FOR_A_REQUEST
    is_unfinished = progress.has_more or is_spent or redirects_so_far(request)
    if progress.is_stored and is_unfinished and may_redirect(request):
        return redirect_to_self(request, is_work_done=not progress.has_more)
    if progress.done or not progress.has_more:
        return progress
    if not progress.is_stored:
        raise OperationalError("A hand is too long to judge unless its verdicts can be stored.")
    return render(request, "review/judging.html", {"address": own_url(request)})
