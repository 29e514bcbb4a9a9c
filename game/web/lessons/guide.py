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
from game.web.advice.principles import PRINCIPLE_TEXTS
from game.web.common.text import Text
from game.web.exercises.question import Question, question_at
from game.web.lessons import worth
from game.web.lessons.texts import IDEAS, TIPS


class Section(NamedTuple):
    principle: Principle
    name: Text
    ideas: tuple[Text, ...]
    picture: Question
    hint: Hint
    wins: worth.Wins
    """What the principle is worth in games to 100."""
    worths: list[str]


class Tip(NamedTuple):
    key: str
    saying: Text
    verdict: str
    worths: list[str]


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    tips = [
        Tip(key, TIPS[key], worth.verdict_on_a_tip(figures), worth.of_a_tip(figures))
        for key, figures in measured().following.items()
    ]
    sections = [_section(principle) for principle in Principle]
    games = [min(each[length].games for each in measured().without.values()) for length in (0, 1)]
    context = {"sections": sections, "tips": tips, "games": games}
    return render(request, "lessons/guide.html", context)


def _section(principle: Principle) -> Section:
    example, figures = _example(principle), measured().without[principle]
    return Section(
        principle=principle,
        name=PRINCIPLE_TEXTS[principle].name,
        ideas=IDEAS[principle],
        picture=question_at(example.position),
        hint=tell(example),
        wins=worth.wins_given_up(figures.to_100),
        worths=worth.of_a_principle(figures),
    )


@lru_cache
def _example(principle: Principle) -> Comparison:
    return Advice(PRINCIPLE_LESSONS[principle][0].position).teaching(principle)
