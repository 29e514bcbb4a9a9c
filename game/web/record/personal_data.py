"""The views that let a visitor download or delete everything that the site keeps about them."""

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

_PERSONAL_COOKIES = (
    preferences.COOKIE,
    settings.LANGUAGE_COOKIE_NAME,
    PAD_COOKIE,
    tries.COOKIE,
    visitor.OFFSET_COOKIE,
)


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    details: dict[str, object] = {"card_codes": CARD_CODES, "settings": preferences.of(request)}
    if language := request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME):
        details["language"] = language
    if (minutes := visitor.utc_offset(request)) is not None:
        details["minutes_east_of_utc"] = minutes
    if pad := load_pad(request):
        details["score_pad"] = pad.for_download()
    if tries.COOKIE in request.COOKIES:
        details["puzzles"] = tries.of(request)._asdict()
    if player := visitor.player(request):
        details |= {"last_played": player.last_played, "lessons": player.lessons.split()}
    return StreamingHttpResponse(
        _json_chunks(details, games_of(player) if player else []),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="gin-record.json"'},
    )


def _ask_before_deleting(request: HttpRequest, notice: Notice) -> HttpResponse:
    context = {
        "has_record": bool(visitor.player(request)),
        "has_cookies": _has_personal_cookies(request),
        "is_done": bool(request.GET.get("done")),
        "was_record_deleted": request.GET.get("done") == "record",
        "notice": notice.text,
    }
    return render(request, "record/delete.html", context)


@form_view(_ask_before_deleting)
def delete(request: HttpRequest) -> HttpResponse:
    form = idempotency.submission(request)
    player = visitor.player(request)
    # The form says what its page offered to delete: "record", or only "cookies".
    shown = request.POST.get("shown")
    if player and (shown == "cookies" or form.is_repeat()):
        notice = _("You have played since that page was shown, so nothing was deleted.")
        return refuse(request, _ask_before_deleting, notice)
    had_record = bool(player) or (shown == "record" and form.is_repeat())
    if not (had_record or _has_personal_cookies(request) or form.is_repeat()):
        return redirect("delete")
    try:
        with suppress(idempotency.DuplicateSubmissionError):
            players.delete(form, player)
    except ConcurrentChangeError:  # Another request has just moved the games to a new player id.
        return delete.post(request)
    request.session.flush()
    truncate_wal()
    path = request.path
    # The language cookie is deleted too, so the confirmation page needs the language in its URL.
    if settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
        path = f"/{get_language()}{reverse('delete', urlconf=settings.ROOT_URLCONF)}"
    response = redirect(f"{path}?done={'record' if had_record else 'cookies'}")
    for cookie in _PERSONAL_COOKIES:
        response.delete_cookie(cookie, samesite="Lax")
    return response


def _has_personal_cookies(request: HttpRequest) -> bool:
    return any(request.COOKIES.get(name) for name in _PERSONAL_COOKIES)


def _json_chunks(details: dict[str, object], games: Iterable[dict[str, Any]]) -> Iterator[str]:
    """Yield one JSON object in chunks, so that a long record is never in memory all at once."""
    yield json.dumps(details | {"games": []}, default=str, ensure_ascii=False).removesuffix("]}")
    for number, game in enumerate(games):
        # Each game is on one line, because `indent` would make `json` use its much slower encoder.
        yield f"{',' if number else ''}\n{json.dumps(game, default=str)}"
    yield "\n]}\n"
