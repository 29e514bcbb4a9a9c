"""A lesson's exercises."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.coach.lessons import LESSONS
from game.coach.picking import Picking
from game.opponent.principles.keys import Principle
from game.web.exercises.cards import try_cards
from game.web.exercises.moves import try_move
from game.web.exercises.picking import picking_question
from game.web.lessons.texts import IDEAS, LESSON_TEXTS


@require_safe
def exercise(request: HttpRequest, key: str, number: int = 1) -> HttpResponse:
    exercises = LESSONS.get(key, ())
    if not 1 <= number <= len(exercises):
        raise Http404
    found = exercises[number - 1]
    context = {"key": key, "number": number, "total": len(exercises), **LESSON_TEXTS[key]._asdict()}
    if isinstance(found, Picking):
        context |= {"attempt": try_cards(request, picking_question(found)), "idea": ""}
    else:
        attempt = try_move(request, found.position, teaches=Principle(key))
        context |= {"attempt": attempt, "idea": IDEAS[Principle(key)][number - 1]}
    return render(request, "lessons/exercise.html", context)
