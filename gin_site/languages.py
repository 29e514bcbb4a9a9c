"""URLs that start with a language code, and the view behind the language switch.

Django's LocaleMiddleware chooses the language: from the URL, the cookie, or else the browser.
"""

from collections.abc import Callable, Mapping
from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.utils import translation
from django.utils.encoding import escape_uri_path, iri_to_uri
from django.utils.http import urlencode
from django.utils.translation import get_language, get_language_from_path
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables

from game.guards import notices
from game.guards.htmx import is_htmx
from game.web.board import forms as board
from game.web.common.cookies import set_lasting_cookie
from game.web.scorer import hands as scorer

# nginx allows 4 KB of response headers, so a longer redirect URL loses its longest query fields.
_MAX_REDIRECT_URL_LENGTH = 3000
# These pages hold typed cards, which must be rewritten for the new language: 7C is a club in
# English, but a heart in French.
_CARD_REWRITERS = {"/score": scorer.rewrite_for_language, "/analyse": board.in_any_language}


def middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def language_middleware(request: HttpRequest) -> HttpResponse:
        # This URLconf makes `reverse` add the language, so links keep the prefix of their page.
        if get_language_from_path(request.path_info):
            request.urlconf = "gin_site.prefixed_urls"
        response = get_response(request)
        # Renew the language cookie whenever the home page is loaded, so that it does not expire.
        chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        is_visit = bare_path(request) == "/" and not is_htmx(request)
        if is_visit and chosen in dict(settings.LANGUAGES):
            set_lasting_cookie(response, settings.LANGUAGE_COOKIE_NAME, chosen)
        return response

    return language_middleware


def bare_path(request: HttpRequest) -> str:
    """Return the request's path without its language prefix."""
    has_language = request.path.startswith(f"/{get_language()}/")
    return request.path.removeprefix(f"/{get_language()}") if has_language else request.path


def _switch_keeping_query(request: HttpRequest, notice: notices.Notice) -> HttpResponse:
    """Redirect to the URL `next` in the new language, keeping its query and any GET fields."""
    old_language, path, query = _parse_next(request.GET.get("next") or request.POST.get("next", ""))
    fields = request.GET.copy()
    fields.pop("next", None)
    for name, values in query.lists():
        fields.setlist(name, values)
    if rewrite := _CARD_REWRITERS.get(path):
        new_language = str(get_language())
        with translation.override(old_language):
            for box, text in rewrite(fields, new_language).items():
                fields[box] = text
    while fields and len(path + fields.urlencode()) > _MAX_REDIRECT_URL_LENGTH:
        del fields[max(fields, key=lambda name: len("".join(fields.getlist(name)).encode()))]
    url = f"/{get_language()}{path}?{fields.urlencode()}"
    return _with_language_cookie(HttpResponseRedirect(url.removesuffix("?")))


@sensitive_post_parameters()
@sensitive_variables()
def _switch_keeping_posted_fields(request: HttpRequest) -> HttpResponse:
    """Redirect to the page `next` in the new language, keeping what was typed in its POST form.

    The fields travel in a cookie and never in the URL, because they may be private.
    """
    _old_language, path, _query = _parse_next(request.POST.get("next", ""))
    typed = {name: text for name, text in notices.posted_fields(request).items() if name != "next"}
    url = f"/{get_language()}{path}"
    if response := notices.redirect_with_notice(request, notices.Notice(fields=typed), url):
        return _with_language_cookie(response)
    return _switch_keeping_query(request, notices.NO_NOTICE)


# This view stores the language of its own URL prefix, and shows the page `next` in that language.
# Unlike Django's `set_language` it needs no CSRF token, so it works where cookies are blocked. That
# is safe, because the fields that it receives are only filled in again, and never acted on.
choose = notices.form_view(_switch_keeping_query, csrf_exempt=True)(_switch_keeping_posted_fields)


def context(request: HttpRequest) -> dict[str, object]:
    path = bare_path(request)
    return {
        "languages": settings.LANGUAGES,
        "bare_path": path,
        "has_own_language_switch": path in ("/", "/menu"),
        "this_page": partial(_return_url, request),
    }


def _return_url(request: HttpRequest, fields: Mapping[str, str | int] | None = None) -> str:
    """Return where the language switch leads back to: this page, with its query or `fields`."""
    path = escape_uri_path(bare_path(request))
    # Without the dialog, the menu is a page, and its `next` is the page that it was opened from.
    if path == "/menu" and (opened_from := request.GET.get("next")):
        return opened_from
    query = request.META.get("QUERY_STRING") if fields is None else urlencode(fields)
    urls = f"{path}?{query}" if query else path, path, "/"
    page = next(each for each in urls if len(each) <= _MAX_REDIRECT_URL_LENGTH)
    return f"/{get_language()}{'/' if is_htmx(request) else page}"


def _parse_next(url: str) -> tuple[str, str, QueryDict]:
    """Split a `next` URL into its language, path and query. An invalid one means the home page."""
    path, _mark, query = url.partition("?")
    if not path.startswith("/") or len(iri_to_uri(path)) > _MAX_REDIRECT_URL_LENGTH:
        return settings.LANGUAGE_CODE, "/", QueryDict()
    language, _slash, rest = path[1:].partition("/")
    if language not in dict(settings.LANGUAGES):
        language, rest = settings.LANGUAGE_CODE, path[1:]
    return language, iri_to_uri(f"/{rest}"), QueryDict(query)


def _with_language_cookie(response: HttpResponse) -> HttpResponse:
    set_lasting_cookie(response, settings.LANGUAGE_COOKIE_NAME, str(get_language()))
    return response
