"""The guided first hand, on the real table. It never touches the visitor's own game."""

from dataclasses import replace
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.coach.lessons import FIRST_HAND
from game.coach.lessons.first_hand import STEPS, Cue, state_at
from game.engine.melds import deadwood
from game.engine.moves import DRAW, Action, Move
from game.guards.htmx import is_htmx
from game.guards.notices import NO_NOTICE, Notice, form_view, refuse
from game.store.snapshot import VISITOR
from game.web.common import visitor
from game.web.common.cards import the_card
from game.web.lessons.first_game import is_under_way
from game.web.lessons.progress import note_finished
from game.web.table.forms import UnreadableMoveError, read_move
from game.web.table.in_play import HandInPlay, hand_in_play
from game.web.table.result import finished_hand

_NOT_QUITE = gettext_lazy("Not quite, but no harm done.")
_SENTENCES = {
    Cue.AIM: gettext_lazy(
        "The ten cards below are yours, and your aim is to collect groups of them, called melds."
    ),
    Cue.RUN: gettext_lazy(
        "You have one meld already, outlined in gold: three hearts in a row, called a run."
    ),
    Cue.TAKE: gettext_lazy(
        "Three of a kind is a meld too, and you have two queens, so tap %(card)s to take it."
    ),
    Cue.DISCARD: gettext_lazy(
        "Every turn ends with throwing a card away: tap %(card)s, then tap Discard."
    ),
    Cue.DRAW: gettext_lazy(
        "The computer threw a jack, which is no use to you, so tap the face-down stock to draw."
    ),
    Cue.DEADWOOD: gettext_lazy(
        "Cards outside melds are called deadwood: yours add up to %(deadwood)s, and less is better."
    ),
    Cue.HIGHEST: gettext_lazy("Get rid of your highest deadwood: tap %(card)s, then tap Discard."),
    Cue.DRAW_AGAIN: gettext_lazy("The computer's 10 makes no meld for you either, so draw again."),
    Cue.MAY_KNOCK: gettext_lazy(
        "That makes a third meld, and with deadwood of 10 or less you may end the hand by knocking."
    ),
    Cue.KNOCK: gettext_lazy("You still throw one card away: tap %(card)s, then tap Knock."),
}


def _show(request: HttpRequest, notice: Notice, number: int = 0) -> HttpResponse:
    if number > len(STEPS):
        raise Http404
    state = state_at(number)
    position = state.position(VISITOR)
    # The cards are animated when the turn changes, which a step that is only read must not do.
    context = {"turn": len(state.public.history), "notice": notice.text}
    if showdown := state.showdown():
        ending = {
            "table": finished_hand(position, showdown, showdown.result, is_game_over=True),
            "form_url": reverse("first-game"),
            "has_game": is_under_way(visitor.saved_game(request)),
            "number": number,
        }
        return render(request, "lessons/first_result.html", context | ending)
    cue, move = STEPS[number]
    card = move and (move.card or position.public.pile[-1])
    names = {"card": card and the_card(card), "deadwood": deadwood(position.held)}
    # The sentences speak of the outlines and the deadwood, so no setting may hide them.
    table = hand_in_play(position)
    if cue is Cue.DEADWOOD:
        # Its sentence adds up all eleven cards, so the dial may not look ahead to a discard.
        table = replace(table, discardable=[])
    playing = {
        "table": _allowing_only(move, table),
        "sentence": _SENTENCES[cue] % names,
        "form_url": reverse("first-hand", args=[number]),
        "move": move,
        "number": number + 1,
        "steps": len(STEPS),
    }
    return render(request, "lessons/first_hand.html", context | playing)


@form_view(_show)
def step(request: HttpRequest, number: int = 0) -> HttpResponse:
    if number < len(STEPS):
        if not _sends(request, STEPS[number][1]):
            return refuse(request, partial(_show, number=number), _NOT_QUITE)
        number += 1
        if number == len(STEPS):
            note_finished(request, FIRST_HAND)
    return _show(request, NO_NOTICE, number) if is_htmx(request) else redirect("first-hand", number)


def _sends(request: HttpRequest, wanted: Move | None) -> bool:
    try:
        return wanted is None or read_move(request.POST) == wanted
    except UnreadableMoveError:
        return False


def _allowing_only(move: Move | None, table: HandInPlay) -> HandInPlay:
    """Leave one thing to press, and mark the card to lift."""
    action, card = (move.action, move.card) if move else (None, None)
    return replace(
        table,
        can_draw=move == DRAW,
        can_pass=False,
        pile_action=action if action in (Action.TAKE, Action.DISCARD) else None,
        can_knock=action is Action.KNOCK,
        refusals=dict.fromkeys(table.refusals, str(_NOT_QUITE)),
        # Translators: this is a tag on the card to tap, with room for about five letters.
        marks={card: _("tap")} if card else {},
    )
