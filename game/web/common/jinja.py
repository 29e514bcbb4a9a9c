"""The Jinja environment, and the functions and variables that every template can use.

Some functions are faster replacements for Jinja's or Django's. A test checks that pages come out
the same, and docs/measurements.md has the gains.
"""

from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache, partial
from typing import Any

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest
from django.template.backends.utils import csrf_input
from django.templatetags.static import static
from django.urls import get_urlconf, reverse
from django.utils import translation
from django.utils.formats import number_format
from django.utils.html import format_html
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from game.engine.cards import parse_card
from game.guards import idempotency
from game.guards.htmx import is_htmx
from game.web.common import cards, preferences, text


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Return a template's globals as a plain dict, which is faster than Jinja's ChainMap.

        A ChainMap would reflect later changes to the environment's globals, but there are none.
        """
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {"autoescape": True, "undefined": StrictUndefined}
    jinja = _Environment(
        extensions=["jinja2.ext.i18n"], trim_blocks=True, lstrip_blocks=True, **options
    )
    jinja.policies["ext.i18n.trimmed"] = True
    # The i18n extension adds this method at run time, so mypy cannot see it.
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.filters["number"] = _localise_number
    jinja.globals.update(
        # These replace Jinja's own i18n functions, which are slower and do not localise numbers.
        _=_gettext,
        gettext=_gettext,
        ngettext=_ngettext,
        pgettext=_pgettext,
        url=_url,
        memoised=_memoised,
        static=lru_cache(static),
        htmx_script=htmx_script,
        language=translation.get_language,
        asset_version=asset_version,
        decimal=text.decimal,
        parse_card=parse_card,
        card_name=cards.card_name,
        the_card=cards.the_card,
        card_face=cards.card_face,
        meld_name=cards.meld_name,
        level_name=text.level_name,
        game_length=text.game_length,
        day_name=text.day_name,
        action_names=text.ACTION_NAMES,
        outcome_names=text.OUTCOME_NAMES,
        # The default for views that pass no notice, since an undefined variable is an error.
        notice="",
    )
    return jinja


def context(request: HttpRequest) -> dict[str, Any]:
    """Return the variables that every template gets. This is a Django context processor."""
    route = request.resolver_match
    chosen = preferences.of(request)
    return {
        # A page's template extends `layout`, so that it also serves as an htmx fragment.
        "layout": "common/fragment.html" if is_htmx(request) else "common/page.html",
        "preferences": chosen,
        "has_default_felt": preferences.FELT_COLOURS.isdisjoint(chosen),
        "form_tokens": cache(partial(_form_tokens, request)),
        # The navigation bar shows its tabs only on pages whose URL has no arguments.
        "tab_name": route.url_name if route and not route.kwargs else "",
    }


def asset_version() -> str:
    """Return a hash of the static files, by which an open tab detects an upgrade and reloads."""
    return str(getattr(staticfiles_storage, "manifest_hash", ""))


def _form_tokens(request: HttpRequest) -> str:
    """Return the hidden fields of every POST form: the CSRF token and the idempotency token."""
    token = format_html(
        '<input type="hidden" name="{}" value="{}">', idempotency.FIELD, idempotency.new_token()
    )
    return csrf_input(request) + token


def _localise_number(value: object) -> object:
    """Format a float or a large integer with the language's separators. Leave other values."""
    if isinstance(value, float) or (isinstance(value, int) and abs(value) >= 1000):
        return number_format(value, force_grouping=True)
    return value


def _interpolate(html: str, values: dict[str, object]) -> Markup:
    """Fill a translation's placeholders. The values are escaped, and the translation is not."""
    return Markup(html % {name: escape(_localise_number(value)) for name, value in values.items()})


def _gettext(message: str, /, **values: object) -> Markup:
    if values:
        return _interpolate(translation.gettext(message), values)
    return _cached_gettext(message, translation.get_language())


def _ngettext(singular: str, plural: str, number: int, /, **values: object) -> Markup:
    return _interpolate(translation.ngettext(singular, plural, number), {"num": number, **values})


def _pgettext(context: str, message: str, /, **values: object) -> Markup:
    return _interpolate(translation.pgettext(context, message), values)


@lru_cache(maxsize=4096)
def _cached_gettext(message: str, language: str) -> Markup:
    """Translate a message that has no placeholders. `language` is there only as a cache key."""
    return _interpolate(translation.gettext(message), {})


def _memoised(macro: Callable[..., str]) -> Callable[..., str]:
    """Return a version of a template macro that caches its output.

    The output must depend only on the arguments, the language and the URLconf.
    """

    @lru_cache(maxsize=1024, typed=True)
    def cached(urlconf: str | None, language: str, *arguments: object, **named: object) -> str:
        return macro(*arguments, **named)

    return lambda *arguments, **named: cached(
        get_urlconf(), translation.get_language(), *arguments, **named
    )


def _url(name: str, *arguments: object, **query: Any) -> str:
    if arguments or query:
        return reverse(name, args=arguments, query=query)
    return _cached_reverse(name, get_urlconf(), translation.get_language())


@lru_cache(maxsize=512)
def _cached_reverse(name: str, urlconf: str | None, language: str) -> str:
    """Reverse a URL that has no arguments. `urlconf` and `language` are only cache keys."""
    return reverse(name)
