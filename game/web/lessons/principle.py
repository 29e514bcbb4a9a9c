"""A principle's page: the idea in cards, its exercises, its measured worth, and its puzzles."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.coach.advice import Advice, Comparison
from game.coach.lessons import EXAMPLES
from game.opponent.principles.keys import Principle
from game.opponent.principles.worth import measured
from game.store import learning
from game.web.advice.hints import tell
from game.web.advice.principles import PRINCIPLE_TEXTS
from game.web.common import visitor
from game.web.exercises.moves import MoveQuestion
from game.web.lessons import worth
from game.web.lessons.texts import IDEAS
from game.web.lessons.tips import TIPS


@require_safe
def page(request: HttpRequest, principle: Principle) -> HttpResponse:
    if "action" in request.GET:  # A link that was kept from when this was the first exercise.
        return redirect(reverse("lesson", args=[principle, 1], query=request.GET))
    example = _example(principle)
    context = {
        "principle": principle,
        "text": PRINCIPLE_TEXTS[principle],
        "ideas": IDEAS[principle],
        "picture": MoveQuestion(example.position),
        "hint": tell(example),
        "is_finished": principle in learning.finished_lessons(visitor.player(request)),
        "tips": {key: tip for key, tip in TIPS.items() if tip.principle is principle},
        "measured": measured(),
        "worth": worth,
    }
    return render(request, "lessons/principle.html", context)


@lru_cache
def _example(principle: Principle) -> Comparison:
    return Advice(EXAMPLES[principle].position).teaching(principle)
