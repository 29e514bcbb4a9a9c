"""The review of a finished hand or of a game, for its owner alone."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from game.store import past
from game.store.snapshot import RevealedHand
from game.web.board.playing_on import play_on
from game.web.board.steps import Moment
from game.web.board.watched import watched
from game.web.common import visitor
from game.web.review.findings import findings_in
from game.web.review.transcript import transcript_of
from game.web.table.render import table_form

# This many are judged in under a second, and few games to 100 are longer.
_HANDS_A_PAGE = 15


@require_safe
def review(request: HttpRequest, hand_id: int, number: int | None = None) -> HttpResponse:
    revealed = _revealed(request, hand_id)
    if number is not None and not 1 <= number <= len(revealed.positions):
        raise Http404
    context = {
        "moment": Moment(watched(revealed), number or 0, request.GET.dict()),
        "revealed": revealed,
        "findings": None if number else findings_in([revealed]),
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
    hands = past.finished_hands(player).filter(game=game).order_by("number")
    page = Paginator(hands, _HANDS_A_PAGE).get_page(request.GET.get("page"))
    context = {"game_id": game_id, "page": page, "findings": findings_in(past.revealed(page))}
    return render(request, "review/game.html", context)


@require_safe
def transcript(request: HttpRequest, hand_id: int) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="gin-hand-{hand_id}.txt"'}
    text = transcript_of(_revealed(request, hand_id))
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)


def _revealed(request: HttpRequest, hand_id: int) -> RevealedHand:
    for revealed in past.revealed([visitor.finished_hand(request, hand_id)]):
        return revealed
    raise Http404
