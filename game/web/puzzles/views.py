"""The puzzles whose address holds the cards, so that it can be kept or sent."""

import json
import re
from random import Random

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from game.coach import arranging, themed
from game.coach.meld_exercises import MeldExercise, Task
from game.coach.themed import Theme
from game.engine.cards import parse_cards
from game.engine.notation.json_line import read_position
from game.engine.notation.short_form import read_short, write_short
from game.engine.rules import HAND_SIZE
from game.web.common.text import Text
from game.web.exercises.cards import CardsAttempt, meld_question, try_cards
from game.web.exercises.moves import MoveAttempt, MoveQuestion, try_move
from game.web.puzzles.ten import MIXED

_GRADES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
_THEMES: dict[str, Text] = {
    Theme.TAKE_OR_DRAW: _("Take or draw?"),
    Theme.WHICH_DISCARD: _("Which discard?"),
    Theme.KNOCK_OR_WAIT: _("Knock or wait?"),
}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("learn", fragment="practise"))


@require_safe
def new_move(request: HttpRequest, theme: str) -> HttpResponse:
    if theme not in _THEMES:
        raise Http404
    return redirect("theme", theme, write_short(themed.new_position(Theme(theme), Random())))


@require_safe
def move(request: HttpRequest, theme: str, short_form: str) -> HttpResponse:
    try:
        position = read_short(short_form)
    except ValueError:
        raise Http404 from None
    if themed.theme_of(position) != theme:
        raise Http404
    onward = reverse("theme", args=[theme])
    return _page(request, _THEMES[theme], try_move(MoveQuestion(position), request.GET), onward)


@require_safe
def kept_mistake(request: HttpRequest, signed: str) -> HttpResponse:
    """No page gives out such an address now, but players have kept and sent them."""
    try:
        line = signing.Signer(salt="a mistake").unsign_object(signed)
    except signing.BadSignature:
        raise Http404 from None
    attempt = try_move(
        MoveQuestion(read_position(line), level=json.loads(line).get("level")), request.GET
    )
    return _page(request, _("Find the best move"), attempt, reverse("ten", args=[MIXED]))


@require_safe
def new_arrangement(request: HttpRequest, grade: str) -> HttpResponse:
    if grade not in _GRADES:
        raise Http404
    return redirect("arrange", grade, str(arranging.new_hand(grade, Random())).replace(" ", ""))


@require_safe
def arrangement(request: HttpRequest, grade: str, cards: str) -> HttpResponse:
    try:
        held = parse_cards(re.sub("(?i)([cdhs])", r"\1 ", cards))
    except ValueError:
        raise Http404 from None
    if grade not in _GRADES or len(held) not in (HAND_SIZE, HAND_SIZE + 1):
        raise Http404
    attempt = try_cards(meld_question(MeldExercise(Task.FIND_LEAST_DEADWOOD, held)), request.GET)
    name = " · ".join(map(str, [_("Cheapest arrangement"), _GRADES[grade]]))
    # Solving one leads to a harder one, and asking for its answer to an easier.
    grades, step = arranging.GRADES, -1 if "show" in request.GET else 1
    following = grades[max(0, min(len(grades) - 1, grades.index(grade) + step))]
    return _page(request, name, attempt, reverse("arrange", args=[following]))


def _page(
    request: HttpRequest, name: Text, attempt: MoveAttempt | CardsAttempt, onward: str
) -> HttpResponse:
    context = {"name": name, "attempt": attempt, "next_url": onward}
    return render(request, "puzzles/puzzle.html", context)
