"""The review of a finished hand or of a game, for its owner alone."""

from math import inf
from secrets import token_hex

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from game.models import Hand
from game.store import past
from game.web.analyses import (
    EFFORT_ALONE,
    EFFORT_BESIDE_A_PAGE,
    AnalysedHand,
    Work,
    all_moves,
    analyse,
    own_moves,
)
from game.web.board.playing_on import play_on
from game.web.board.steps import Moment
from game.web.board.watched import watched
from game.web.common import visitor
from game.web.review.findings import cost_by_hand, cost_by_principle, findings_in
from game.web.review.transcript import transcript_of
from game.web.table.render import table_form

# Few games to 100 are longer.
_HANDS_A_PAGE = 15


@require_safe
def review(request: HttpRequest, hand_id: int, number: int | None = None) -> HttpResponse:
    hands = _analysed(request, [visitor.finished_hand(request, hand_id)], all_moves)
    if isinstance(hands, HttpResponse):
        return hands
    if not hands:
        raise Http404
    [hand] = hands
    if number is not None and not 1 <= number <= len(hand.revealed.positions):
        raise Http404
    context = {
        "moment": Moment(watched(hand.revealed), number or 0, request.GET.dict(), hand.analysis),
        "revealed": hand.revealed,
        "findings": None if number else findings_in([hand], hand.revealed.level),
    }
    return render(request, "review/review.html", context)


def _to_the_step(request: HttpRequest, hand_id: int, number: int) -> HttpResponse:
    return redirect("review", hand_id, number)


@table_form(_to_the_step)
def play_from(request: HttpRequest, hand_id: int, number: int) -> HttpResponse:
    finished = visitor.finished_hand(request, hand_id)
    if not (hand := past.played_hand(finished)):
        raise Http404
    return play_on(request, hand, number, finished.game.level)


@require_safe
def game_review(request: HttpRequest, game_id: int) -> HttpResponse:
    player = visitor.owner(request)
    game = get_object_or_404(player.games, pk=game_id)
    finished = past.finished_hands(player).filter(game=game).order_by("number")
    page = Paginator(finished, _HANDS_A_PAGE).get_page(request.GET.get("page"))
    if isinstance(hands := _analysed(request, list(page), own_moves), HttpResponse):
        return hands
    context = {
        "game_id": game_id,
        "page": page,
        "findings": hands and findings_in(hands, game.level),
        "by_hand": cost_by_hand(hands),
        "by_principle": cost_by_principle(hands),
    }
    return render(request, "review/game.html", context)


@require_safe
def transcript(request: HttpRequest, hand_id: int) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="gin-hand-{hand_id}.txt"'}
    for revealed in past.revealed([visitor.finished_hand(request, hand_id)]):
        return HttpResponse(transcript_of(revealed), "text/plain; charset=utf-8", headers=headers)
    raise Http404


def _analysed(
    request: HttpRequest, hands: list[Hand], work: Work
) -> list[AnalysedHand] | HttpResponse:
    """Or a redirect to the same page, if judging has left too little of this request to draw it."""
    progress, query = analyse(hands, work, EFFORT_ALONE), request.GET.copy()
    was_redirected = query.pop("judging", None)
    if not progress.is_stored:
        return analyse(hands, work, inf).done
    if progress.has_more:
        # Some programs take a second redirect to one address for a loop.
        query["judging"] = token_hex(4)
    elif progress.effort <= EFFORT_BESIDE_A_PAGE and not was_redirected:
        return progress.done
    return redirect(f"{request.path}?{query.urlencode()}".removesuffix("?"))
