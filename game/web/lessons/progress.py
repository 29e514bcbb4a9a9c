"""The list of lessons, and noting that one is finished, which is all that a lesson ever stores."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from game.coach.lessons import KEYS
from game.guards import limits
from game.guards.htmx import is_htmx
from game.guards.idempotency import DuplicateSubmissionError, submission
from game.guards.notices import Notice, form_view
from game.store import learning
from game.store.players import ConcurrentChangeError
from game.web.advice.principles import PRINCIPLE_TEXTS
from game.web.common import visitor
from game.web.lessons.texts import LESSON_TEXTS


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return _list(request)


def _list(request: HttpRequest, notice: str = "") -> HttpResponse:
    finished = learning.finished_lessons(visitor.player(request))
    context = {
        "lessons": LESSON_TEXTS,
        "basics": [key for key in KEYS if key not in PRINCIPLE_TEXTS],
        "principles": list(PRINCIPLE_TEXTS),
        "finished": finished,
        "notice": notice,
        "suggested": _suggested(finished),
    }
    return render(request, "lessons/index.html", context)


def _redirect_to_lesson(request: HttpRequest, notice: Notice, key: str) -> HttpResponse:
    return redirect("lesson", key)


def _show_list(request: HttpRequest, notice: Notice, key: str) -> HttpResponse:
    return _list(request, notice.text)


@form_view(_redirect_to_lesson, on_csrf_failure=_show_list)
def finish(request: HttpRequest, key: str) -> HttpResponse:
    if key not in KEYS:
        raise Http404
    note_finished(request, key)
    return HttpResponseClientRedirect(reverse("learn")) if is_htmx(request) else redirect("learn")


def note_finished(request: HttpRequest, key: str) -> None:
    if not (player := visitor.player(request)):
        limits.VISITORS.spend(request)
    try:
        player = learning.finish_lesson(submission(request), player, key)
    except ConcurrentChangeError:  # A join or a shut-out has just moved the record.
        note_finished(request, key)
        return
    except DuplicateSubmissionError:
        player = visitor.player_who_resubmitted(request)
    if player:
        visitor.remember(request, player)


def _suggested(finished: list[str]) -> str | None:
    """The next lesson after the latest one finished, so that nobody is sent back to the basics."""
    known = [key for key in finished if key in KEYS]
    start = KEYS.index(known[-1]) if known else 0
    return next((key for key in KEYS[start:] + KEYS[:start] if key not in finished), None)
