"""Builds the Jinja environment without chosen optimisations, to compare its output and speed."""

from unittest import mock

from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from jinja2 import Environment

from game.web.common import jinja

SHORTCUTS = ("flat globals", "a direct _", "cached addresses", "memoised macros")


def environment_without(*shortcuts):
    kind = Environment if "flat globals" in shortcuts else jinja._Environment
    with mock.patch.object(jinja, "_Environment", kind):
        environment = jinja.environment(loader=engines["jinja2"].env.loader, auto_reload=False)
    if "a direct _" in shortcuts:
        environment.install_gettext_translations(translation, newstyle=True)
        environment.globals["_"] = Environment(extensions=["jinja2.ext.i18n"]).globals["_"]
    if "cached addresses" in shortcuts:
        environment.globals["static"] = static
        environment.globals["url"] = lambda name, *args, **query: reverse(
            name, None, args, query=query
        )
    if "memoised macros" in shortcuts:
        environment.globals["memoised"] = lambda macro: macro
    return environment


def rendering_with(environment):
    return mock.patch.object(engines["jinja2"], "env", environment)
