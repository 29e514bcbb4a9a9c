"""The list of lessons, and their exercises. All that is stored is which lessons are finished."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_protect
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from game.coach.lessons import KEYS, LESSONS
from game.coach.meld_exercises import MeldExercise
from game.guards import limits
from game.guards.htmx import is_htmx
from game.guards.idempotency import DuplicateSubmissionError, submission
from game.guards.notices import NO_NOTICE, Notice, form_view
from game.opponent.principles.names import Principle
from game.store import learning
from game.store.players import ConcurrentChangeError
from game.web.common import visitor
from game.web.exercises.cards import CardsAttempt, meld_question, try_cards
from game.web.exercises.moves import ANSWER_FIELDS, MoveAttempt, MoveQuestion, try_move
from game.web.lessons.texts import IDEAS, LESSON_TEXTS


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return _show_list(request)


def _show_list(
    request: HttpRequest, notice: Notice = NO_NOTICE, **url_arguments: str
) -> HttpResponse:
    finished = learning.finished_lessons(visitor.player(request))
    # Suggest a lesson after the one finished last, so that nobody is sent back to the basics.
    start = next((KEYS.index(key) for key in reversed(finished) if key in KEYS), 0)
    unfinished = (key for key in KEYS[start:] + KEYS[:start] if key not in finished)
    context = {
        "lessons": LESSON_TEXTS,
        "basics": [key for key in KEYS if key not in list(Principle)],
        "principles": list(Principle),
        "finished": finished,
        "notice": notice.text,
        "suggested": next(unfinished, None),
    }
    return render(request, "lessons/index.html", context)


def _show_exercise(request: HttpRequest, notice: Notice, key: str, number: int = 1) -> HttpResponse:
    attempt = _attempt_or_404(key, number, request.GET)
    context = {
        "key": key,
        "number": number,
        "total": len(LESSONS[key]),
        "is_last": number == len(LESSONS[key]),
        "attempt": attempt,
        "notice": notice.text,
        "idea": IDEAS[Principle(key)][number - 1] if key in IDEAS else "",
        **LESSON_TEXTS[key]._asdict(),
    }
    return render(request, "lessons/exercise.html", context)


@form_view(_show_exercise, csrf_exempt=True)
def answer_exercise(request: HttpRequest, key: str, number: int = 1) -> HttpResponse:
    """Handle a posted answer. A lesson's last exercise uses POST, as it can finish the lesson."""
    # A browser that blocks cookies would fail the CSRF check. Nothing can be stored for it anyway,
    # so it is just shown the verdict.
    view = _record_and_redirect if request.COOKIES else _redirect_to_verdict
    return view(request, key, number)


@csrf_protect
def _record_and_redirect(request: HttpRequest, key: str, number: int) -> HttpResponse:
    if _attempt_or_404(key, number, request.POST).is_over and number == len(LESSONS[key]):
        record_finished_lesson(request, key)
    return _redirect_to_verdict(request, key, number)


def _redirect_to_verdict(request: HttpRequest, key: str, number: int) -> HttpResponse:
    # Truncate the fields so that the URL cannot be too long. No valid answer is affected.
    fields = (*ANSWER_FIELDS, "check")
    answer = {name: [text[:10] for text in request.POST.getlist(name)[:11]] for name in fields}
    return redirect(reverse("lesson", args=[key, number], query=answer))


def _attempt_or_404(key: str, number: int, answer: QueryDict) -> CardsAttempt | MoveAttempt:
    if not 1 <= number <= len(LESSONS.get(key, ())):
        raise Http404
    exercise = LESSONS[key][number - 1]
    if isinstance(exercise, MeldExercise):
        return try_cards(meld_question(exercise), answer)
    return try_move(MoveQuestion(exercise.position, Principle(key)), answer, is_lesson=True)


@form_view(lambda request, notice, key: redirect("lesson", key), on_csrf_failure=_show_list)
def finish(request: HttpRequest, key: str) -> HttpResponse:
    if key not in KEYS:
        raise Http404
    record_finished_lesson(request, key)
    return HttpResponseClientRedirect(reverse("learn")) if is_htmx(request) else redirect("learn")


def record_finished_lesson(request: HttpRequest, key: str) -> None:
    if not (player := visitor.player(request)):
        limits.VISITORS.spend(request)
    try:
        player = learning.finish_lesson(submission(request), player, key)
    except ConcurrentChangeError:  # Another request has just merged or deleted the player.
        record_finished_lesson(request, key)
        return
    except DuplicateSubmissionError:
        player = visitor.player_who_resubmitted(request)
    if player:
        visitor.remember(request, player)
