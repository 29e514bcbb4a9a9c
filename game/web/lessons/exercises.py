"""A lesson's exercises. The answer to the last is posted, since it can finish the lesson."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_protect

from game.coach.lessons import LESSONS
from game.coach.meld_exercises import MeldExercise
from game.guards.notices import Notice, form_view
from game.opponent.principles.keys import Principle
from game.web.exercises.cards import CardsAttempt, meld_question, try_cards
from game.web.exercises.moves import ANSWER_FIELDS, MoveAttempt, MoveQuestion, try_move
from game.web.lessons.progress import note_finished
from game.web.lessons.texts import IDEAS, LESSON_TEXTS

_ANSWER_FIELDS = (*ANSWER_FIELDS, "check")


def _show(request: HttpRequest, notice: Notice, key: str, number: int = 1) -> HttpResponse:
    attempt = _attempt(request, key, number, request.GET)
    context = {
        "key": key,
        "number": number,
        "total": len(LESSONS[key]),
        "attempt": attempt,
        "notice": notice.text,
        "idea": IDEAS[Principle(key)][number - 1] if isinstance(attempt, MoveAttempt) else "",
        **LESSON_TEXTS[key]._asdict(),
    }
    return render(request, "lessons/exercise.html", context)


@form_view(_show, csrf_exempt=True)
def exercise(request: HttpRequest, key: str, number: int = 1) -> HttpResponse:
    """A browser that blocks cookies can neither pass the CSRF check nor keep a record."""
    answer = _note_and_show_verdict if request.COOKIES else _show_verdict
    return answer(request, key, number)


@csrf_protect
def _note_and_show_verdict(request: HttpRequest, key: str, number: int) -> HttpResponse:
    if _attempt(request, key, number, request.POST).is_over and number == len(LESSONS[key]):
        note_finished(request, key)
    return _show_verdict(request, key, number)


def _show_verdict(request: HttpRequest, key: str, number: int) -> HttpResponse:
    # No real answer is cut short, and no other makes the address too long to redirect to.
    answer = {
        name: [text[:10] for text in request.POST.getlist(name)[:11]] for name in _ANSWER_FIELDS
    }
    return redirect(reverse("lesson", args=[key, number], query=answer))


def _attempt(
    request: HttpRequest, key: str, number: int, sent: QueryDict
) -> CardsAttempt | MoveAttempt:
    exercises = LESSONS.get(key, ())
    if not 1 <= number <= len(exercises):
        raise Http404
    found = exercises[number - 1]
    if isinstance(found, MeldExercise):
        return try_cards(meld_question(found), sent)
    return try_move(MoveQuestion(found.position, Principle(key)), sent, is_lesson=True)
