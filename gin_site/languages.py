"""Addresses that start with a language, and the switch that remembers one.

Django's LocaleMiddleware chooses the language: the address's, the cookie's, then the browser's.
"""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.encoding import escape_uri_path
from django.utils.translation import get_language, get_language_from_path
from django.views.decorators.http import require_safe

# nginx takes 4 KB of headers in an answer. Past this, the switch drops the page's query.
_LONGEST_RETURN = 3000


def middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def keeping_the_language(request: HttpRequest) -> HttpResponse:
        # With routes of their own, the links on a page have a language only if its address does.
        if get_language_from_path(request.path_info):
            request.urlconf = "gin_site.prefixed_urls"
        response = get_response(request)
        # Each visit to the table renews the choice, as it does the settings.
        chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        is_visit = bare_path(request) == "/" and "HX-Request" not in request.headers
        if is_visit and chosen in dict(settings.LANGUAGES):
            _remember(response, chosen)
        return response

    return keeping_the_language


def bare_path(request: HttpRequest) -> str:
    """The page's path without its language."""
    has_language = request.path.startswith(f"/{get_language()}/")
    return request.path.removeprefix(f"/{get_language()}") if has_language else request.path


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    """Remember the language of this address, and show the page `next` in it.

    Django's own view takes only a POST, and would not work where cookies are blocked.
    """
    language, page = str(get_language()), request.GET.get("next", "")
    if not page.startswith("/") or len(page) > _LONGEST_RETURN:
        page = "/"
    response = HttpResponseRedirect(f"/{language}{page}")
    _remember(response, language)
    return response


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "languages": settings.LANGUAGES,
        "bare_path": bare_path(request),
        "this_page": lambda: _address_to_return_to(request),
    }


def _address_to_return_to(request: HttpRequest) -> str:
    if "HX-Request" in request.headers:
        return "/"
    path, query = escape_uri_path(bare_path(request)), request.META.get("QUERY_STRING")
    addresses = f"{path}?{query}" if query else path, path, "/"
    return next(each for each in addresses if len(each) <= _LONGEST_RETURN)


def _remember(response: HttpResponse, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
