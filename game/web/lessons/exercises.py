"""A lesson's exercises. An answer is in the address, so that trying one stores nothing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.coach.lessons import LESSONS
from game.coach.lessons.picking import Picking
from game.opponent.principles.keys import Principle
from game.web.exercises.attempt import attempt_at
from game.web.lessons import picking
from game.web.lessons.texts import IDEAS, LESSON_TEXTS


@require_safe
def exercise(request: HttpRequest, key: str, number: int = 1) -> HttpResponse:
    exercises = LESSONS.get(key, ())
    if not 1 <= number <= len(exercises):
        raise Http404
    found = exercises[number - 1]
    context = {"key": key, "text": LESSON_TEXTS[key], "number": number, "total": len(exercises)}
    if isinstance(found, Picking):
        attempt = picking.attempt_at(request, found)
        return render(request, "lessons/picking.html", context | {"attempt": attempt})
    principle = Principle(key)
    choosing = {
        "attempt": attempt_at(request, found.position, teaches=principle),
        "idea": IDEAS[principle][number - 1],
    }
    return render(request, "lessons/choosing.html", context | choosing)
