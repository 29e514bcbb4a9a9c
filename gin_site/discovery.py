"""What search engines and link previews are told: which pages are public, and their URLs."""

from functools import cache, partial
from typing import Any

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.coach import lessons
from game.guards.htmx import is_htmx
from game.web.help.views import VARIANT_PAGES
from gin_site.languages import bare_path

_PUBLIC_ROUTES = "home", "rules", "glossary", "learn", "analyse", "score", "pad", "about", "privacy"


@cache
def public_paths() -> tuple[str, ...]:
    """Return the paths that search engines should index. Every other page says `noindex`."""
    bare = partial(reverse, urlconf=settings.ROOT_URLCONF)
    return (
        *map(bare, _PUBLIC_ROUTES),
        *(bare("variant", args=[key]) for key in VARIANT_PAGES),
        *(bare("lesson", args=[key]) for key in lessons.KEYS),
    )


class PublicPages(Sitemap):  # type: ignore[type-arg]  # It is generic only in the stubs.
    def items(self) -> list[str]:
        return [prefix + path for path in public_paths() for prefix in _prefixes()]

    def location(self, item: str) -> str:
        return item

    def get_domain(self, site: Any = None) -> str:
        return settings.SECURE_SSL_HOST or super().get_domain(site)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    context = {"prefixes": _prefixes()}
    return render(request, "site/robots.txt", context, content_type="text/plain; charset=utf-8")


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "is_public": bare_path(request) in public_paths() and request.method != "POST",
        # A visitor with no session has no game, so a public page links to "Play" and not "Back".
        "is_newcomer": settings.SESSION_COOKIE_NAME not in request.COOKIES and not is_htmx(request),
        "origin": cache(lambda: settings.SITE_ORIGIN or request.build_absolute_uri("/")[:-1]),
    }


def _prefixes() -> list[str]:
    return ["", *(f"/{code}" for code, _name in settings.LANGUAGES)]
