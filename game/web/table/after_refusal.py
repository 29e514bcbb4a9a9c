"""Carry a refusal through a redirect, so that Back never returns to the answer to a POST.

A browser does not store that answer, and would show an error in its place.
"""

from typing import NamedTuple

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from game.engine.moves import Action
from game.web.common.htmx import is_htmx

_SALT = "refusal"


class Said(NamedTuple):
    notice: str = ""
    asked: Action | None = None


def needs_redirect(request: HttpRequest) -> bool:
    """Only a browser's plain form does. Any other client is promised the page itself."""
    is_browser = "text/html" in request.headers.get("Accept", "")
    return request.method == "POST" and is_browser and not is_htmx(request)


def to_the_table(turn: str, lifted: str, said: Said) -> HttpResponse:
    # The words are signed, so that nobody can make a link that puts their own on the table.
    signed = signing.Signer(salt=_SALT).sign_object([turn, *said])
    return redirect(reverse("home", query={"turn": turn, "card": lifted[:3], "said": signed}))


def said_at(request: HttpRequest, turn: str) -> Said:
    """What the address carries, unless the game has moved on since."""
    if "said" not in request.GET:
        return Said()
    try:
        then, notice, asked = signing.Signer(salt=_SALT).unsign_object(request.GET["said"])
    except signing.BadSignature:
        return Said()
    return Said(notice, asked and Action(asked)) if then == turn else Said()
