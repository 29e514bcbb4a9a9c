"""Taking a record away as a file, and deleting it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from game.guards import limits, once
from game.guards.notices import Notice, form_view
from game.store import players
from game.store.download import games_of
from game.store.scrubbing import scrub
from game.web.common import preferences, visitor


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    limits.RECORDS.spend(request)
    about: dict[str, object] = {"settings": preferences.of(request)}
    if language := request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME):
        about["language"] = language
    if player := visitor.player(request):
        about |= {"last_played": player.last_played, "lessons": player.lessons.split()}
    return StreamingHttpResponse(
        _as_json(about, games_of(player) if player else []),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="gin-record.json"'},
    )


def _ask_before_deleting(request: HttpRequest, notice: Notice) -> HttpResponse:
    player = visitor.player(request)
    context = {"has_record": bool(player), "is_done": not player and "done" in request.GET}
    return render(request, "record/delete.html", context | {"notice": notice.text})


@form_view(_ask_before_deleting)
def delete(request: HttpRequest) -> HttpResponse:
    player = visitor.player(request)
    if not player and not once.submission(request).is_repeat():
        return redirect("delete")
    if player:
        with suppress(once.RepeatedError):
            players.erase(once.submission(request), player)
    request.session.flush()
    scrub()
    # The chosen language is deleted too, so the address has to carry it to the last page.
    has_chosen = settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    bare = reverse("delete", urlconf=settings.ROOT_URLCONF)
    page = f"/{get_language()}{bare}" if has_chosen else request.path
    response = redirect(f"{page}?done=1")
    preferences.save(response, [])
    for cookie in (settings.LANGUAGE_COOKIE_NAME, visitor.PAD_COOKIE):
        response.delete_cookie(cookie, samesite="Lax")
    return response


def _as_json(about: dict[str, object], games: Iterable[dict[str, Any]]) -> Iterator[str]:
    """One JSON object in pieces, so that a long record is never in memory at once."""
    yield json.dumps(about | {"games": []}, default=str).removesuffix("]}")
    for number, game in enumerate(games):
        # A game has one line, because `indent` would switch to a much slower encoder.
        yield f"{',' if number else ''}\n{json.dumps(game, default=str)}"
    yield "\n]}\n"
