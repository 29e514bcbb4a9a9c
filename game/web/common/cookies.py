"""The cookies that keep a visitor's own choices in their browser."""

from django.conf import settings
from django.http import HttpResponse


def keep_in_cookie(response: HttpResponse, name: str, text: str) -> None:
    """It lasts as long as a session does. Empty text deletes it."""
    response.set_cookie(
        name,
        text,
        max_age=settings.SESSION_COOKIE_AGE if text else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
