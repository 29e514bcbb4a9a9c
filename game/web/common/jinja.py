"""The templates' environment, and what every template is given."""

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
from game.web.common import card_names, names, preferences
from game.web.common.card_faces import card_face
from game.web.common.text import decimal


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own ChainMap is walked at each import, and no global here ever changes."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {"autoescape": True, "undefined": StrictUndefined}
    jinja = _Environment(
        extensions=["jinja2.ext.i18n"], trim_blocks=True, lstrip_blocks=True, **options
    )
    jinja.policies["ext.i18n.trimmed"] = True
    # Jinja adds this method at run time, with the extension.
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.filters["number"] = _number
    jinja.globals.update(
        _=_translated,
        gettext=_translated,
        ngettext=_counted,
        pgettext=_in_context,
        url=_url,
        memoised=_memoised,
        static=lru_cache(static),
        htmx_script=htmx_script,
        language=translation.get_language,
        asset_version=asset_version,
        decimal=decimal,
        parse_card=parse_card,
        card_name=card_names.card_name,
        the_card=card_names.the_card,
        card_face=card_face,
        meld_name=card_names.meld_name,
        level_name=names.level_name,
        game_length=names.game_length,
        day_name=names.day_name,
        action_names=names.ACTION_NAMES,
        outcome_names=names.OUTCOME_NAMES,
        # Any page may be given a notice, and most are not.
        notice="",
    )
    return jinja


def context(request: HttpRequest) -> dict[str, Any]:
    """Every template extends `layout`, and so serves as both a page and an htmx fragment."""
    return {
        "layout": "common/fragment.html" if is_htmx(request) else "common/page.html",
        "preferences": preferences.of(request),
        "guard": cache(partial(_guard, request)),
    }


def asset_version() -> str:
    """This changes with the styles and scripts, so that a tab open across an upgrade can reload."""
    return str(getattr(staticfiles_storage, "manifest_hash", ""))


def _guard(request: HttpRequest) -> str:
    """The hidden fields of every POST form: against forgery, and against acting twice."""
    token = format_html(
        '<input type="hidden" name="{}" value="{}">', idempotency.FIELD, idempotency.new_token()
    )
    return csrf_input(request) + token


def _number(value: object) -> object:
    """A fraction or a large number, with the separators of the language. Anything else is left."""
    if isinstance(value, float) or (isinstance(value, int) and abs(value) >= 1000):
        return number_format(value, force_grouping=True)
    return value


def _filled(text: str, values: dict[str, object]) -> Markup:
    return Markup(text % {name: escape(_number(value)) for name, value in values.items()})


def _translated(message: str, /, **values: object) -> Markup:
    """These three stand in for the extension's own, which are slower and write numbers bare."""
    if values:
        return _filled(translation.gettext(message), values)
    return _fixed_sentence(message, translation.get_language())


def _counted(singular: str, plural: str, number: int, /, **values: object) -> Markup:
    return _filled(translation.ngettext(singular, plural, number), {"num": number, **values})


def _in_context(context: str, message: str, /, **values: object) -> Markup:
    return _filled(translation.pgettext(context, message), values)


@lru_cache(maxsize=4096)
def _fixed_sentence(message: str, language: str) -> Markup:
    return _filled(translation.gettext(message), {})


def _memoised(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro whose few possible arguments, with the language, decide all that it writes."""

    @lru_cache(maxsize=1024, typed=True)
    def written(urlconf: str | None, language: str, *arguments: object, **named: object) -> str:
        return macro(*arguments, **named)

    return lambda *arguments, **named: written(
        get_urlconf(), translation.get_language(), *arguments, **named
    )


def _url(name: str, *arguments: object, **query: Any) -> str:
    if arguments or query:
        return reverse(name, args=arguments, query=query)
    return _fixed_url(name, get_urlconf(), translation.get_language())


@lru_cache(maxsize=512)
def _fixed_url(name: str, urlconf: str | None, language: str) -> str:
    """The address depends on all three. A table has several such links."""
    return reverse(name)
