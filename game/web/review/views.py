"""The review of a finished hand or of a game, which only the visitor who played it may see.

Judging the moves may take several requests. Work is counted in the units of `game.coach.verdicts`.
"""

from collections.abc import Callable
from functools import partial

from django.core.paginator import Paginator
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from game.coach.verdicts import EXPLANATION_EFFORT, MAX_REQUEST_EFFORT, effort_to_judge
from game.models import Hand
from game.store import codec, history
from game.web.analyses import (
    AnalysedHand,
    AnalysisProgress,
    Work,
    analyse,
    judge_all_moves,
    judge_own_moves,
)
from game.web.board.steps import ReviewStep, reviewed_hand_from
from game.web.board.views import play_on
from game.web.common import visitor
from game.web.common.self_redirects import may_redirect, own_url, redirect_to_self, redirects_so_far
from game.web.review.findings import Findings, effort_of_findings, mistakes_by_principle
from game.web.review.transcript import transcript_of
from game.web.table.render import table_form

# Few games to 100 have more hands than this.
_HANDS_PER_PAGE = 15
# A request that may not redirect again has to render the page, so it judges only a little. That is
# enough for each reload to make progress.
_EFFORT_AFTER_LAST_REDIRECT = 40
# The work of estimating which cards each side holds, which the page of every move shows.
_ODDS_GRID_EFFORT = 20


@require_safe
def review(request: HttpRequest, hand_id: int, number: int | None = None) -> HttpResponse:
    """Show step `number` of a hand or, with no number, the deal and the review's findings."""
    row = visitor.finished_hand_or_404(request, hand_id)
    effort_to_render = partial(_effort_to_render_step, number) if number else effort_of_findings
    progress = _analyse_or_defer(request, [row], judge_all_moves, effort_to_render)
    if isinstance(progress, HttpResponse):
        return progress
    if not progress.done:
        raise Http404  # The hand's row is damaged.
    [hand] = progress.done
    if number is not None and not 1 <= number <= len(hand.revealed.positions):
        raise Http404
    reviewed = reviewed_hand_from(hand.revealed)
    context = {
        "step": ReviewStep(reviewed, number or 0, request.GET.dict(), hand.analysis),
        "revealed": hand.revealed,
        "findings": None if number else Findings([hand], hand.revealed.level, progress.spent),
    }
    return render(request, "review/review.html", context)


def _redirect_to_step(request: HttpRequest, hand_id: int, number: int) -> HttpResponse:
    return redirect("review", hand_id, number)


@table_form(_redirect_to_step)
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
    page = Paginator(finished, _HANDS_PER_PAGE).get_page(request.GET.get("page"))
    progress = _analyse_or_defer(request, list(page), judge_own_moves, effort_of_findings)
    if isinstance(progress, HttpResponse):
        return progress
    hands = progress.done
    context = {
        "game_id": game_id,
        "page": page,
        "is_partial": progress.has_more or page.has_other_pages(),
        "later_page": page.number if progress.has_more else page.has_next() and page.number + 1,
        "findings": hands and Findings(hands, game.level, progress.spent),
        "hands": hands,
        "by_principle": mistakes_by_principle(hands),
    }
    return render(request, "review/game.html", context)


@require_safe
def transcript(request: HttpRequest, hand_id: int) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="gin-hand-{hand_id}.txt"'}
    if revealed := history.reveal_unless_damaged(visitor.finished_hand_or_404(request, hand_id)):
        return HttpResponse(transcript_of(revealed), "text/plain; charset=utf-8", headers=headers)
    raise Http404


def _effort_to_render_step(number: int, hands: list[AnalysedHand]) -> int:
    # The last step is the result, which has no move to explain.
    if not hands or number >= len(hands[0].revealed.positions):
        return _ODDS_GRID_EFFORT
    positions = hands[0].revealed.positions[number - 1]
    position = positions[positions[0].public.to_move]
    return _ODDS_GRID_EFFORT + effort_to_judge(position) + EXPLANATION_EFFORT


def _analyse_or_defer(
    request: HttpRequest,
    hands: list[Hand],
    work: Work,
    effort_to_render: Callable[[list[AnalysedHand]], int],
) -> AnalysisProgress | HttpResponse:
    """Judge the hands and return the progress, or a response that asks for another request.

    Another is needed if judging is unfinished, or has left too little budget to render the page.
    """
    budget = MAX_REQUEST_EFFORT if may_redirect(request) else _EFFORT_AFTER_LAST_REDIRECT
    progress = analyse(hands, work, budget)
    is_over_budget = (
        progress.spent and progress.spent + effort_to_render(progress.done) > MAX_REQUEST_EFFORT
    )
    # A URL that holds a count of redirects needs one more redirect, to remove that count.
    needs_redirect = progress.has_more or is_over_budget or redirects_so_far(request)
    if progress.is_stored and needs_redirect and may_redirect(request):
        return redirect_to_self(request, is_work_done=not progress.has_more)
    if progress.done or not progress.has_more:
        return progress
    if not progress.is_stored:
        raise OperationalError("A hand is too long to judge unless its verdicts can be stored.")
    return render(request, "review/judging.html", {"own_url": own_url(request)})
