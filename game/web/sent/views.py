"""Makes and opens the link to a hand. The link encodes the whole hand, so nothing is stored."""

import string
from functools import wraps

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.coach.verdicts import (
    MAX_REQUEST_EFFORT,
    BothSeats,
    EffortBudget,
    HandAnalysis,
    decisions_of,
    effort_to_judge,
)
from game.engine.melds import arrange
from game.engine.notation.hand_code import PlayedHand, read_code, write_code
from game.guards.notices import View
from game.store import current_game, history
from game.store.snapshot import COMPUTER, VISITOR
from game.web.board.steps import ReviewedHand, ReviewStep
from game.web.board.views import play_on
from game.web.common import visitor
from game.web.common.hands import face_up_hand
from game.web.rules import house_rules
from game.web.table.forms import NewGameForm, last_choices
from game.web.table.render import table_form

# Mail and chat programs often take the punctuation that follows a link for a part of its URL.
_PUNCTUATION = string.punctuation + string.whitespace + "…»«”“\N{RIGHT SINGLE QUOTATION MARK}"


def _with_decoded_hand(view: View) -> View:
    """Decorate a view so that it gets the hand in the URL's code. A broken code gives a 404."""

    @wraps(view)
    def wrapper(request: HttpRequest, code: str, **url_arguments: int) -> HttpResponse:
        code = code.rstrip(_PUNCTUATION)
        try:
            hand = read_code(code)
        except ValueError:
            return render(request, "sent/broken.html", status=404)
        return view(request, code, hand, **url_arguments)

    return wrapper


@require_safe
def send(request: HttpRequest, hand_id: int) -> HttpResponse:
    if not (hand := history.played_hand(visitor.finished_hand_or_404(request, hand_id))):
        raise Http404
    # The root URLconf adds no language prefix, so the link opens in the receiver's own language.
    path = reverse("sent", settings.ROOT_URLCONF, [write_code(hand)])
    return render(request, "sent/send.html", {"path": path, "hand_id": hand_id})


@require_safe
@_with_decoded_hand
def receive(request: HttpRequest, code: str, hand: PlayedHand) -> HttpResponse:
    """Show only what the sender saw at the deal, so that the receiver can play it unspoilt."""
    position = hand.states()[0].position(VISITOR)
    saved = visitor.saved_game(request)
    context = {
        "code": code,
        "dealt": face_up_hand(arrange(position.held)),
        "upcard": position.public.upcard,
        "departures": house_rules.departures(hand.rules),
        "level": _receivers_level(saved),
        "is_playing": saved and not saved.snapshot.is_game_over,
    }
    return render(request, "sent/receive.html", context)


@require_safe
@_with_decoded_hand
def step(request: HttpRequest, code: str, hand: PlayedHand, number: int) -> HttpResponse:
    if not 1 <= number <= len(hand.moves) + 1:
        return redirect("sent", code)
    states = hand.states()
    positions = tuple((state.position(VISITOR), state.position(COMPUTER)) for state in states)
    showdown = states[-1].showdown()
    assert showdown
    sent = ReviewedHand(positions, showdown, showdown.result, None, reverse("sent", args=[code]))
    shown = ReviewStep(sent, number, request.GET.dict(), _judge_computers_moves(positions))
    return render(request, "board/hand.html", {"step": shown})


def _judge_computers_moves(positions: BothSeats) -> HandAnalysis:
    """Judge all of the computer's moves, or none if that is too much work for one request.

    Nothing is stored for a link, so the work cannot be spread over several requests.
    """
    analysis = HandAnalysis()
    # Decoding and listing the moves costs about one unit of effort a move.
    budget = EffortBudget(MAX_REQUEST_EFFORT, spent=len(positions))
    decisions = decisions_of(positions, COMPUTER).values()
    efforts = (effort_to_judge(position) for position, _move in decisions)
    if budget.batch_size(efforts) == len(decisions):
        analysis.judge(positions, COMPUTER, None, budget)
    return analysis


def _redirect_to_deal(request: HttpRequest, code: str, number: int = 0) -> HttpResponse:
    return redirect("sent", code)


@table_form(_redirect_to_deal)
@_with_decoded_hand
def play(request: HttpRequest, code: str, hand: PlayedHand, number: int = 1) -> HttpResponse:
    return play_on(request, hand, number, _receivers_level(visitor.saved_game(request)))


def _receivers_level(saved: current_game.SavedGame | None) -> str:
    """Return the level that the receiver last chose, since the link does not have the sender's."""
    return str(NewGameForm(last_choices(saved)).shown_level)
