import logging

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from gin_site import limits, problems
from gin_site.feedback.forms import FeedbackForm
from gin_site.feedback.models import Message
from gin_site.htmx import is_htmx

logger = logging.getLogger(__name__)


@require_http_methods(["GET", "HEAD", "POST"])
def feedback(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "feedback/form.html", {"is_sent": "sent" in request.GET})
    form = FeedbackForm(request.POST)
    if not form.is_valid():
        return ask_again(request, str(form.errors["message"][0]))
    try:
        limits.MESSAGES.spend(request)
        Message.objects.create(text=form.cleaned_data["message"])
    except limits.TooOftenError as error:
        response = ask_again(request, str(error), 429)
        response["Retry-After"] = error.seconds
        return response
    except DatabaseError as error:
        logger.error("The database refused a write: %s", error)
        return ask_again(request, problems.UNAVAILABLE, 503)
    if is_htmx(request):
        return render(request, "feedback/form.html", {"is_sent": True})
    return redirect(reverse("feedback", query={"sent": 1}))


def ask_again(request: HttpRequest, notice: str, status: int = 200) -> HttpResponse:
    """The form, with the reason why it was refused and the text as it was typed."""
    context = {"notice": notice, "message": request.POST.get("message", "")}
    return render(request, "feedback/form.html", context, status=status)
