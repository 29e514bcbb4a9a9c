"""Making a hand's link, and opening one. The link holds the whole hand, so nothing is stored."""

import string
from functools import wraps

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.coach.effort import FOR_A_REQUEST, Allowance, effort_to_judge
from game.coach.verdicts import BothSeats, HandAnalysis, decisions_of
from game.engine.melds import arrange
from game.engine.notation.hand_code import PlayedHand, read_code, write_code
from game.guards.notices import View
from game.store import current_game, history
from game.store.snapshot import COMPUTER, VISITOR
from game.web.board.playing_on import play_on
from game.web.board.steps import Moment
from game.web.board.watched import WatchedHand
from game.web.common import visitor
from game.web.common.hands import face_up_hand
from game.web.rules import house_rules
from game.web.table.forms import NewGameForm, last_choices
from game.web.table.render import table_form

# A message puts a link in a sentence, and its punctuation is then often taken for part of the link.
_PUNCTUATION = string.punctuation + string.whitespace + "…»«”“\N{RIGHT SINGLE QUOTATION MARK}"


def _with_hand(view: View) -> View:
    """Give a view the hand in its address, or tell the visitor that the link is broken."""

    @wraps(view)
    def reading_the_code(request: HttpRequest, code: str, **more: int) -> HttpResponse:
        code = code.rstrip(_PUNCTUATION)
        try:
            hand = read_code(code)
        except ValueError:
            return render(request, "sent/broken.html", status=404)
        return view(request, code, hand, **more)

    return reading_the_code


@require_safe
def send(request: HttpRequest, hand_id: int) -> HttpResponse:
    if not (hand := history.played_hand(visitor.finished_hand_or_404(request, hand_id))):
        raise Http404
    # The link has no language in it, so that it opens in the receiver's own.
    path = reverse("sent", settings.ROOT_URLCONF, [write_code(hand)])
    return render(request, "sent/send.html", {"path": path, "hand_id": hand_id})


@require_safe
@_with_hand
def receive(request: HttpRequest, code: str, hand: PlayedHand) -> HttpResponse:
    """This shows only what the sender saw at the deal, so that the cards can be played unseen."""
    position, saved = hand.states()[0].position(VISITOR), visitor.saved_game(request)
    context = {
        "code": code,
        "dealt": face_up_hand(arrange(position.held)),
        "upcard": position.public.upcard,
        "departures": house_rules.departures(hand.rules),
        "level": _level(saved),
        "is_playing": saved and not saved.snapshot.is_game_over,
    }
    return render(request, "sent/receive.html", context)


@require_safe
@_with_hand
def step(request: HttpRequest, code: str, hand: PlayedHand, number: int) -> HttpResponse:
    if not 1 <= number <= len(hand.moves) + 1:
        return redirect("sent", code)
    states = hand.states()
    positions = tuple((state.position(VISITOR), state.position(COMPUTER)) for state in states)
    showdown = states[-1].showdown()
    assert showdown
    sent = WatchedHand(positions, showdown, showdown.result, None, "sent", code)
    moment = Moment(sent, number, request.GET.dict(), _analysis_of(positions))
    return render(request, "board/hand.html", {"moment": moment})


def _analysis_of(hand: BothSeats) -> HandAnalysis:
    """Nothing is stored for a link, so the computer's moves are judged all at once or not at all.

    Reading and listing the moves counts too. The move that is shown is judged in any case.
    """
    analysis, allowance = HandAnalysis(), Allowance(FOR_A_REQUEST, spent=len(hand))
    decisions = decisions_of(hand, COMPUTER).values()
    if allowance.batch_size(effort_to_judge(each) for each, _ in decisions) == len(decisions):
        analysis.judge(hand, COMPUTER, None, allowance)
    return analysis


def _to_the_deal(request: HttpRequest, code: str, number: int = 0) -> HttpResponse:
    return redirect("sent", code)


@table_form(_to_the_deal)
@_with_hand
def play(request: HttpRequest, code: str, hand: PlayedHand, number: int = 1) -> HttpResponse:
    return play_on(request, hand, number, _level(visitor.saved_game(request)))


def _level(saved: current_game.SavedGame | None) -> str:
    """The level that the receiver last chose. The sender's is not in the link."""
    return str(NewGameForm(last_choices(saved)).shown_level)
