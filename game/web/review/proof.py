"""The page "Was it the cards?": how the cards fell, and the proof that none was moved."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.coach.luck import USUAL_DEADWOOD
from game.models import Hand
from game.store import codec, history
from game.web.common import visitor
from game.web.review import luck


@require_safe
def of_the_last_hand(request: HttpRequest) -> HttpResponse:
    if not (player := visitor.player(request)):
        return _show(request, None)
    if player.hand and player.hand.outcome:
        return _show(request, player.hand)
    return _show(request, history.finished_hands(player).first(), player.hand)


@require_safe
def of_one_hand(request: HttpRequest, hand_id: int) -> HttpResponse:
    return _show(request, visitor.finished_hand_or_404(request, hand_id))


def _show(request: HttpRequest, finished: Hand | None, in_play: Hand | None = None) -> HttpResponse:
    """Of a hand in play, the page is given nothing but the fingerprint."""
    context: dict[str, object] = {
        "hand": finished,
        "sealed": in_play and codec.proof_of(in_play).fingerprint,
    }
    if finished:
        context |= {
            "proof": codec.proof_of(finished),
            "luck": (one_hand := luck.of_one_hand(finished)),
            "has_upcard": not one_hand or one_hand.has_upcard,
            "lately": luck.lately(visitor.player_or_404(request)),
            "usual_deadwood": USUAL_DEADWOOD,
        }
    return render(request, "review/deal.html", context)
