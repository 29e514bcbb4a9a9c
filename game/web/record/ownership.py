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
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.guards import idempotency
from game.guards.notices import Notice, form_view, refuse
from game.store import players
from game.store.download import CARD_CODES, games_of
from game.store.players import ConcurrentChangeError
from game.store.sqlite_wal import truncate_wal
from game.web.common import preferences, visitor
from game.web.exercises import tries
from game.web.scorer.pad import PAD_COOKIE, load_pad

_COOKIES = (
    preferences.COOKIE,
    settings.LANGUAGE_COOKIE_NAME,
    PAD_COOKIE,
    tries.COOKIE,
    visitor.OFFSET_COOKIE,
)


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    about: dict[str, object] = {"card_codes": CARD_CODES, "settings": preferences.of(request)}
    if language := request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME):
        about["language"] = language
    if (minutes := visitor.utc_offset(request)) is not None:
        about["minutes_east_of_utc"] = minutes
    if pad := load_pad(request):
        about["score_pad"] = pad.for_download()
    if tries.COOKIE in request.COOKIES:
        about["puzzles"] = tries.of(request)._asdict()
    if player := visitor.player(request):
        about |= {"last_played": player.last_played, "lessons": player.lessons.split()}
    return StreamingHttpResponse(
        _as_json(about, games_of(player) if player else []),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="gin-record.json"'},
    )


def _ask_before_deleting(request: HttpRequest, notice: Notice) -> HttpResponse:
    context = {
        "has_record": bool(visitor.player(request)),
        "has_cookies": _has_cookies(request),
        "done": request.GET.get("done"),
        "notice": notice.text,
    }
    return render(request, "record/delete.html", context)


@form_view(_ask_before_deleting)
def delete(request: HttpRequest) -> HttpResponse:
    form, player = idempotency.submission(request), visitor.player(request)
    shown = request.POST.get("shown")
    if player and (shown == "cookies" or form.is_repeat()):
        notice = _("You have played since that page was shown, so nothing was deleted.")
        return refuse(request, _ask_before_deleting, notice)
    had_record = bool(player) or (shown == "record" and form.is_repeat())
    if not (had_record or _has_cookies(request) or form.is_repeat()):
        return redirect("delete")
    try:
        with suppress(idempotency.DuplicateSubmissionError):
            players.delete(form, player)
    except ConcurrentChangeError:  # A join or a shut-out has just moved the record.
        return delete.post(request)
    request.session.flush()
    truncate_wal()
    # The chosen language is deleted too, so the address has to carry it to the last page.
    has_chosen = settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    bare = reverse("delete", urlconf=settings.ROOT_URLCONF)
    page = f"/{get_language()}{bare}" if has_chosen else request.path
    response = redirect(f"{page}?done={'record' if had_record else 'cookies'}")
    for cookie in _COOKIES:
        response.delete_cookie(cookie, samesite="Lax")
    return response


def _has_cookies(request: HttpRequest) -> bool:
    return any(request.COOKIES.get(name) for name in _COOKIES)


def _as_json(about: dict[str, object], games: Iterable[dict[str, Any]]) -> Iterator[str]:
    """One JSON object in pieces, so that a long record is never in memory at once."""
    yield json.dumps(about | {"games": []}, default=str, ensure_ascii=False).removesuffix("]}")
    for number, game in enumerate(games):
        # A game has one line, because `indent` would switch to a much slower encoder.
        yield f"{',' if number else ''}\n{json.dumps(game, default=str)}"
    yield "\n]}\n"
