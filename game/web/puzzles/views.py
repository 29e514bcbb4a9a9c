"""Single puzzles whose cards are all in the URL, so that a player can bookmark or share them."""

import json
import re
from random import Random

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from game.coach import move_puzzles
from game.coach.arranging import GRADES, new_hand
from game.coach.meld_exercises import MeldExercise, Task
from game.coach.move_puzzles import Theme
from game.engine.cards import parse_cards
from game.engine.notation.json_line import read_position
from game.engine.notation.short_form import read_short, write_short
from game.engine.rules import HAND_SIZE
from game.web.common.text import Text
from game.web.exercises.cards import CardsAttempt, meld_question, try_cards
from game.web.exercises.moves import MoveAttempt, MoveQuestion, try_move
from game.web.puzzles.ten import MIXED

_GRADE_NAMES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
_THEME_NAMES: dict[str, Text] = {
    Theme.TAKE_OR_DRAW: _("Take or draw?"),
    Theme.WHICH_DISCARD: _("Which discard?"),
    Theme.KNOCK_OR_WAIT: _("Knock or wait?"),
}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("learn", fragment="practise"))


@require_safe
def new_move_puzzle(request: HttpRequest, theme: str) -> HttpResponse:
    if theme not in _THEME_NAMES:
        raise Http404
    position = move_puzzles.random_puzzle_position(Theme(theme), Random())
    return redirect("theme", theme, write_short(position))


@require_safe
def move_puzzle(request: HttpRequest, theme: str, short_form: str) -> HttpResponse:
    try:
        position = read_short(short_form)
    except ValueError:
        raise Http404 from None
    if move_puzzles.theme_of(position) != theme:
        raise Http404
    attempt = try_move(MoveQuestion(position), request.GET)
    return _render(request, _THEME_NAMES[theme], attempt, reverse("theme", args=[theme]))


@require_safe
def signed_position(request: HttpRequest, signed: str) -> HttpResponse:
    """Show a position from a signed URL. No page links here, but players have kept such URLs."""
    try:
        line = signing.Signer(salt="a mistake").unsign_object(signed)
    except signing.BadSignature:
        raise Http404 from None
    question = MoveQuestion(read_position(line), level=json.loads(line).get("level"))
    attempt = try_move(question, request.GET)
    return _render(request, _("Find the best move"), attempt, reverse("ten", args=[MIXED]))


@require_safe
def new_arrangement(request: HttpRequest, grade: str) -> HttpResponse:
    if grade not in _GRADE_NAMES:
        raise Http404
    return redirect("arrange", grade, str(new_hand(grade, Random())).replace(" ", ""))


@require_safe
def arrangement(request: HttpRequest, grade: str, cards: str) -> HttpResponse:
    try:
        held = parse_cards(re.sub("(?i)([cdhs])", r"\1 ", cards))
    except ValueError:
        raise Http404 from None
    if grade not in _GRADE_NAMES or len(held) not in (HAND_SIZE, HAND_SIZE + 1):
        raise Http404
    attempt = try_cards(meld_question(MeldExercise(Task.FIND_LEAST_DEADWOOD, held)), request.GET)
    name = " · ".join(map(str, [_("Cheapest arrangement"), _GRADE_NAMES[grade]]))
    # The next puzzle is a grade harder, or a grade easier if the player asked to see the answer.
    next_index = GRADES.index(grade) + (-1 if "show" in request.GET else 1)
    next_grade = GRADES[next_index] if 0 <= next_index < len(GRADES) else grade
    return _render(request, name, attempt, reverse("arrange", args=[next_grade]))


def _render(
    request: HttpRequest, name: Text, attempt: MoveAttempt | CardsAttempt, next_url: str
) -> HttpResponse:
    context = {"name": name, "attempt": attempt, "next_url": next_url}
    return render(request, "puzzles/puzzle.html", context)
