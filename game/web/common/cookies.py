"""Cookies that store a visitor's data in their browser rather than in the database."""

from django.conf import settings
from django.http import HttpResponse


def set_lasting_cookie(response: HttpResponse, name: str, text: str) -> None:
    """Set a cookie with the lifetime of the site's session cookie, or delete it if `text` is ""."""
    response.set_cookie(
        name,
        text,
        max_age=settings.SESSION_COOKIE_AGE if text else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
