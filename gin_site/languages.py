"""Addresses that start with a language, and the switch that remembers one.

Django's LocaleMiddleware chooses the language: the address's, the cookie's, then the browser's.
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
from game.web.board import any_language as board
from game.web.common.cookies import keep_in_cookie
from game.web.scorer import forms as scorer

# nginx takes 4 KB of headers in an answer. Past this, the switch drops the longest fields.
_LONGEST_RETURN = 3000
# Each language has its own words for cards: in French, 7C is a heart.
_WITH_TYPED_CARDS = {"/score": scorer.in_any_language, "/analyse": board.in_any_language}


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
        is_visit = bare_path(request) == "/" and not is_htmx(request)
        if is_visit and chosen in dict(settings.LANGUAGES):
            _remember(response, chosen)
        return response

    return keeping_the_language


def bare_path(request: HttpRequest) -> str:
    """The page's path without its language."""
    has_language = request.path.startswith(f"/{get_language()}/")
    return request.path.removeprefix(f"/{get_language()}") if has_language else request.path


def _with_the_query(request: HttpRequest, notice: notices.Notice) -> HttpResponse:
    """Follow a link of the switch, or pass on the fields of a form that is sent by GET."""
    written_in, path, query = _page_named(request.GET.get("next") or request.POST.get("next", ""))
    fields = request.GET.copy()
    fields.pop("next", None)
    for name, values in query.lists():
        fields.setlist(name, values)
    if rewrite := _WITH_TYPED_CARDS.get(path):
        new_language = str(get_language())
        with translation.override(written_in):
            for box, text in rewrite(fields, new_language).items():
                fields[box] = text
    while fields and len(path + fields.urlencode()) > _LONGEST_RETURN:
        del fields[max(fields, key=lambda name: len("".join(fields.getlist(name)).encode()))]
    address = f"/{get_language()}{path}?{fields.urlencode()}"
    return _remembered(HttpResponseRedirect(address.removesuffix("?")))


@sensitive_post_parameters()
@sensitive_variables()
def _with_what_was_typed(request: HttpRequest) -> HttpResponse:
    """Hand a form that is sent by POST back unsent, so that none of it is put in an address."""
    _written_in, path, _query = _page_named(request.POST.get("next", ""))
    typed = {name: text for name, text in notices.posted_fields(request).items() if name != "next"}
    response = notices.redirect_with_notice(
        request, notices.Notice(fields=typed), f"/{get_language()}{path}"
    )
    return _remembered(response) if response else _with_the_query(request, notices.NO_NOTICE)


# The switch remembers the language of its own address, and shows the page `next` in it. Unlike
# Django's own view it needs no CSRF token, so it works where cookies are blocked. That is safe,
# because a form that it is sent is only filled in again, and never acted on.
choose = notices.form_view(_with_the_query, csrf_exempt=True)(_with_what_was_typed)


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "languages": settings.LANGUAGES,
        "bare_path": bare_path(request),
        "this_page": partial(_address_to_return_to, request),
    }


def _address_to_return_to(
    request: HttpRequest, fields: Mapping[str, str | int] | None = None
) -> str:
    """The page with the language that it is shown in, and with its own query or these fields."""
    path = escape_uri_path(bare_path(request))
    # Where the menu is a page of its own, it is told which page it was opened from.
    if path == "/menu" and (opened_from := request.GET.get("next")):
        return opened_from
    query = request.META.get("QUERY_STRING") if fields is None else urlencode(fields)
    addresses = f"{path}?{query}" if query else path, path, "/"
    page = next(each for each in addresses if len(each) <= _LONGEST_RETURN)
    return f"/{get_language()}{'/' if is_htmx(request) else page}"


def _page_named(address: str) -> tuple[str, str, QueryDict]:
    """The language, the rest of the path and the query. What is not a path means the table."""
    path, _mark, query = address.partition("?")
    if not path.startswith("/") or len(iri_to_uri(path)) > _LONGEST_RETURN:
        return settings.LANGUAGE_CODE, "/", QueryDict()
    language, _slash, rest = path[1:].partition("/")
    if language not in dict(settings.LANGUAGES):
        language, rest = settings.LANGUAGE_CODE, path[1:]
    return language, iri_to_uri(f"/{rest}"), QueryDict(query)


def _remembered(response: HttpResponse) -> HttpResponse:
    _remember(response, str(get_language()))
    return response


def _remember(response: HttpResponse, language: str) -> None:
    keep_in_cookie(response, settings.LANGUAGE_COOKIE_NAME, language)
