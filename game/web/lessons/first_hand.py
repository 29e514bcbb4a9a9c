"""The guided first hand, which is shown with the real table's templates.

The cards and all the moves are fixed, so the step number in the URL is the whole state. Playing it
never touches the visitor's own game.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRedirect

from game import services
from game.coach.lessons import FIRST_HAND
from game.engine.cards import ALL_CARDS, Cards, parse_card
from game.engine.melds import deadwood
from game.engine.moves import DRAW, TAKE, Action, Move, parse_move
from game.engine.position import Position
from game.engine.rules import STANDARD
from game.engine.state import State, deal, play
from game.guards.htmx import is_htmx
from game.guards.idempotency import NO_FORM, DuplicateSubmissionError, submission
from game.guards.notices import NO_NOTICE, Notice, form_view, refuse
from game.store import current_game, learning
from game.store.players import ConcurrentChangeError
from game.store.snapshot import COMPUTER, VISITOR
from game.web.common import visitor
from game.web.common.cards import the_card
from game.web.common.text import Text
from game.web.lessons.views import record_finished_lesson
from game.web.table.forms import UnreadableMoveError, read_move
from game.web.table.in_play import HandInPlay, hand_in_play
from game.web.table.new_game import rate_limit_new_game
from game.web.table.render import table_form
from game.web.table.result import finished_hand


class GuidedStep(NamedTuple):
    sentence: Text
    move: Move | None = None
    """The only move that is accepted, or None if the learner just reads and presses Next."""
    states_deadwood: bool = False
    """Whether the sentence gives the deadwood total of all eleven cards."""


STEPS = (
    GuidedStep(
        _("The ten cards below are yours, and your aim is to collect groups of them, called melds.")
    ),
    GuidedStep(
        _("You have one meld already, outlined in gold: three hearts in a row, called a run.")
    ),
    GuidedStep(
        _("Three of a kind is a meld too, and you have two queens, so tap %(card)s to take it."),
        TAKE,
    ),
    GuidedStep(
        _("Every turn ends with throwing a card away: tap %(card)s, then tap Discard."),
        parse_move("discard KS"),
    ),
    GuidedStep(
        _("The computer threw a jack, which is no use to you, so tap the face-down stock to draw."),
        DRAW,
    ),
    GuidedStep(
        _(
            "Cards outside melds are called deadwood: yours add up to %(deadwood)s, and less is "
            "better."
        ),
        states_deadwood=True,
    ),
    GuidedStep(
        _("Get rid of your highest deadwood: tap %(card)s, then tap Discard."),
        parse_move("discard 9C"),
    ),
    GuidedStep(_("The computer's 10 makes no meld for you either, so draw again."), DRAW),
    GuidedStep(
        _(
            "That makes a third meld, and with deadwood of 10 or less you may end the hand by "
            "knocking."
        )
    ),
    GuidedStep(
        _("You still throw one card away: tap %(card)s, then tap Knock."), parse_move("knock 8D")
    ),
)
_LEARNER_CARDS = "5H 6H 7H QC QD 3S 4S AD 9C KS"
_COMPUTER_CARDS = "6C 6D 6S 9H TH JH 2C 4D 7C 8S"
_UPCARD_AND_STOCK = "QH JC 8D TD 2S"
_NOT_QUITE = _("Not quite, but no harm done.")


def state_after(steps_done: int) -> State:
    """Replay the hand for this many steps. The computer always discards the card that it draws."""
    codes = f"{_LEARNER_CARDS} {_COMPUTER_CARDS} {_UPCARD_AND_STOCK}".split()
    top_of_deck = [parse_card(code) for code in codes]
    state = deal([*top_of_deck, *(ALL_CARDS - Cards.of(top_of_deck))], dealer=COMPUTER)
    for move in (step.move for step in STEPS[:steps_done] if step.move):
        state = play(state, move)
        if move.action is Action.DISCARD:
            state = play(state, DRAW)
            state = play(state, Move(Action.DISCARD, state.new_card))
    return state


def _show_step(request: HttpRequest, notice: Notice, number: int = 0) -> HttpResponse:
    """Render the step with this index or, after the last step, the hand's result."""
    if number > len(STEPS):
        raise Http404
    state = state_after(number)
    position = state.position(VISITOR)
    # The page animates the cards whenever `turn` changes, so `turn` counts moves, not steps.
    context = {"turn": len(state.public.history), "notice": notice.text, "number": number}
    if showdown := state.showdown():
        saved = visitor.saved_game(request)
        context |= {
            "table": finished_hand(position, showdown, showdown.result, is_game_over=True),
            "form_url": reverse("first-game"),
            "has_game": saved and saved.is_in_progress,
        }
        return render(request, "lessons/first_result.html", context)
    step = STEPS[number]
    card = step.move and (step.move.card or position.public.pile[-1])
    values = {"card": card and the_card(card), "deadwood": deadwood(position.held)}
    context |= {
        "table": _table_for(step, position),
        "sentence": step.sentence % values,
        "form_url": reverse("first-hand", args=[number]),
        "move": step.move,
        "steps": len(STEPS),
    }
    return render(request, "lessons/first_hand.html", context)


def _table_for(step: GuidedStep, position: Position) -> HandInPlay:
    """Return the table with only this step's move enabled, and a tag on the card to select."""
    # The visitor's preferences are ignored, since they could hide what the sentences refer to.
    table = hand_in_play(position)
    action = step.move.action if step.move else None
    return replace(
        table,
        can_draw=action is Action.DRAW,
        can_pass=False,
        pile_action=action if action in (Action.TAKE, Action.DISCARD) else None,
        can_knock=action is Action.KNOCK,
        # With no discard allowed, the table shows the sentence's deadwood, for all eleven cards.
        discardable=[] if step.states_deadwood else table.discardable,
        refusals=dict.fromkeys(table.refusals, str(_NOT_QUITE)),
        # Translators: this is a tag on the card to tap, with room for about five letters.
        marks={step.move.card: str(_("tap"))} if step.move and step.move.card else {},
    )


@form_view(_show_step)
def play_step(request: HttpRequest, number: int = 0) -> HttpResponse:
    if number < len(STEPS):
        if not _is_move_posted(request, STEPS[number].move):
            return refuse(request, partial(_show_step, number=number), _NOT_QUITE)
        number += 1
        if number == len(STEPS):
            record_finished_lesson(request, FIRST_HAND)
    if is_htmx(request):
        return _show_step(request, NO_NOTICE, number)
    return redirect("first-hand", number)


def _is_move_posted(request: HttpRequest, expected: Move | None) -> bool:
    try:
        return expected is None or read_move(request.POST) == expected
    except UnreadableMoveError:
        return False


@table_form()
def start_real_game(request: HttpRequest) -> HttpResponse:
    """Mark the guided hand finished, and start an easy game unless a game is in progress."""
    player = visitor.player(request)
    saved = current_game.saved_game_of(player)
    if not (saved and saved.is_in_progress):
        rate_limit_new_game(request, player)
        # If another request has just started a game, the visitor is sent to that game.
        with suppress(DuplicateSubmissionError, ConcurrentChangeError):
            form, day = submission(request), visitor.today(request)
            player = services.start_game(form, player, saved, STANDARD, "gentle", day).player
    if player := player or visitor.player_who_resubmitted(request):
        try:
            visitor.remember(request, learning.finish_lesson(NO_FORM, player, FIRST_HAND))
        except ConcurrentChangeError:  # Another request has just merged or deleted the player.
            return start_real_game.post(request)
    return HttpResponseClientRedirect(reverse("home")) if is_htmx(request) else redirect("home")
