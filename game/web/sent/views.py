"""Making a hand's link, and opening one. The link holds the whole hand, so nothing is stored."""

import string
from functools import wraps

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game import services
from game.engine.melds import arrange
from game.engine.notation.hand_code import PlayedHand, read_code, write_code
from game.guards.notices import View
from game.store import current, past
from game.store.snapshot import VISITOR
from game.web.common import visitor
from game.web.common.showdown import side_of
from game.web.rules import house_rules
from game.web.sent.boards import board_after
from game.web.table.new_game import NewGameForm, count_new_game
from game.web.table.render import act, last_choices, table_form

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
    if not (hand := past.played_hand(visitor.finished_hand(request, hand_id))):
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
        "dealt": side_of(arrange(position.held)),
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
    context = {"code": code, "number": number, "moves": len(hand.moves)}
    return render(request, "sent/step.html", context | {"board": board_after(hand, number)})


def _to_the_deal(request: HttpRequest, code: str) -> HttpResponse:
    return redirect("sent", code)


@table_form(_to_the_deal)
@_with_hand
def play(request: HttpRequest, code: str, hand: PlayedHand) -> HttpResponse:
    player = visitor.player(request)
    count_new_game(request, player)
    level, day = _level(current.saved_for(player)), visitor.today(request)
    return act(request, lambda form: services.deal_as_practice(form, player, hand, level, day))


def _level(saved: current.Saved | None) -> str:
    """The level that the receiver last chose. The sender's is not in the link."""
    return str(NewGameForm(last_choices(saved)).shown_level)
