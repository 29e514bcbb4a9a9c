"""Puzzles that ask for the best move. The address holds the position itself."""

from random import Random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from game.coach import themed
from game.coach.study import Theme
from game.engine.notation.short_form import read_short, write_short
from game.guards import limits
from game.web.common.text import Text
from game.web.exercises.attempt import attempt_at

THEME_NAMES: dict[str, Text] = {
    Theme.TAKE_OR_DRAW: _("Take or draw?"),
    Theme.WHICH_DISCARD: _("Which discard?"),
    Theme.KNOCK_OR_WAIT: _("Knock or wait?"),
}


@require_safe
def new_puzzle(request: HttpRequest, theme: str) -> HttpResponse:
    if theme not in THEME_NAMES:
        raise Http404
    limits.STUDY.spend(request)
    return redirect("theme", theme, write_short(themed.new_position(Theme(theme), Random())))


@require_safe
def puzzle(request: HttpRequest, theme: str, short_form: str) -> HttpResponse:
    try:
        position = read_short(short_form)
    except ValueError:
        raise Http404 from None
    if themed.theme_of(position) != theme:
        raise Http404
    context = {"theme": theme, "name": THEME_NAMES[theme], "attempt": attempt_at(request, position)}
    return render(request, "puzzles/themed.html", context)
