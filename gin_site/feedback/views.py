import logging

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.guards import idempotency, limits
from game.guards.htmx import is_htmx
from game.guards.notices import Notice, form_view, refuse
from game.store.sqlite_wal import truncate_wal
from gin_site.feedback.forms import FeedbackForm
from gin_site.feedback.models import Message

logger = logging.getLogger(__name__)


def _show(request: HttpRequest, notice: Notice) -> HttpResponse:
    if "sent" in request.GET:
        return render(request, "feedback/sent.html")
    return _form(request, 200, notice=notice.text, message=notice.fields.get("message", ""))


@form_view(_show)
def feedback(request: HttpRequest) -> HttpResponse:
    form = FeedbackForm(request.POST)
    if not form.is_valid():
        return refuse(request, _show, form.errors["message"][0])
    try:
        limits.MESSAGES.spend(request)
        with idempotency.submission(request).atomic_once():
            Message.objects.create(text=form.cleaned_data["message"])
    except idempotency.DuplicateSubmissionError:
        pass
    except limits.RateLimitError as error:
        response = _form(request, 429, too_often=error)
        response["Retry-After"] = error.seconds
        return response
    except DatabaseError as error:
        logger.error("The database refused a write: %s", error)
        notice = _("The site cannot read or save just now. Try again in a moment.")
        return _form(request, 503, notice=notice)
    # Empty SQLite's write-ahead log, whose order would link the message to its sender's moves.
    truncate_wal()
    if is_htmx(request):
        return render(request, "feedback/sent.html")
    return redirect(reverse("feedback", query={"sent": 1}))


def _form(request: HttpRequest, status: int, **context: object) -> HttpResponse:
    context = {"message": request.POST.get("message", ""), "too_often": None} | context
    return render(request, "feedback/form.html", context, status=status)
