"""The strategy guide: each principle with a picture and its worth, and popular tips on trial."""

from functools import lru_cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.coach.advice import Advice, Comparison
from game.coach.lessons.choosing import PRINCIPLE_LESSONS
from game.opponent.principles.keys import Principle
from game.opponent.principles.worth import measured
from game.web.advice.hints import Hint, tell
from game.web.advice.principles import PRINCIPLE_TEXTS, PrincipleText
from game.web.common.text import Text
from game.web.exercises.question import Question, question_at
from game.web.lessons import worth
from game.web.lessons.texts import IDEAS
from game.web.lessons.tips import TIPS


class Section(NamedTuple):
    principle: Principle
    text: PrincipleText
    ideas: tuple[Text, ...]
    picture: Question
    hint: Hint


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    sections = [_section(principle) for principle in Principle]
    context = {"sections": sections, "tips": TIPS, "measured": measured(), "worth": worth}
    return render(request, "lessons/guide.html", context)


def _section(principle: Principle) -> Section:
    example = _example(principle)
    return Section(
        principle=principle,
        text=PRINCIPLE_TEXTS[principle],
        ideas=IDEAS[principle],
        picture=question_at(example.position),
        hint=tell(example),
    )


@lru_cache
def _example(principle: Principle) -> Comparison:
    return Advice(PRINCIPLE_LESSONS[principle][0].position).teaching(principle)
