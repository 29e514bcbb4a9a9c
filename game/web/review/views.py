"""The review of a finished hand or of a game, for its owner alone."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from game.guards import limits
from game.store import past
from game.store.snapshot import RevealedHand
from game.web.common import visitor
from game.web.review.findings import findings_in
from game.web.review.moments import moment_of, outline_of
from game.web.review.transcript import transcript_of

# This many are judged in under a second, and few games to 100 are longer.
_HANDS_A_PAGE = 15


@require_safe
def review(request: HttpRequest, hand_id: int, number: int | None = None) -> HttpResponse:
    revealed = _revealed(request, hand_id)
    if number is not None and not 1 <= number <= len(revealed.positions):
        raise Http404
    limits.STUDY.spend(request)
    hand = outline_of(revealed)
    if number is None:
        context = {"hand": hand, "findings": findings_in([revealed])}
        return render(request, "review/review.html", context)
    moment = moment_of(revealed, hand, number)
    return render(request, "review/moment.html", {"hand": hand, "moment": moment})


@require_safe
def game_review(request: HttpRequest, game_id: int) -> HttpResponse:
    player = visitor.owner(request)
    game = get_object_or_404(player.games, pk=game_id)
    limits.RECORDS.spend(request)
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
