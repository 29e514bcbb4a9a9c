"""The Jinja environment, whose faster replacement functions must not change any page."""

import re
from importlib.metadata import version

import pytest
from django.template import engines
from django.utils import translation

from game.models import Game, Hand
from tests import positions
from tests.shortcuts import SHORTCUTS, environment_without, rendering_with
from tests.visitor import Visitor


def test_the_shortcuts_render_what_django_and_jinja_would():
    setups = positions.OFFER, positions.DRAW, positions.MAY_KNOCK, positions.MAY_GIN, positions.GIN
    visitors = [Visitor(setup) for setup in setups]
    visitors[1].move("take")
    visitors[2].client.cookies["settings"] = "show-pile"

    def pages():
        for prefix, choice in (("", "en"), ("", "fr"), ("/fr", "en"), ("/de", "fr")):
            for visitor, path in [*((each, "/") for each in visitors), (visitors[0], "/rules")]:
                visitor.client.cookies["language"] = choice
                html = visitor.get(prefix + path).html
                yield re.sub(r'(once|csrfmiddlewaretoken)" value="[^"]*', "", html)

    with rendering_with(environment_without(*SHORTCUTS)):
        expected = list(pages())
    assert list(pages()) == expected


def test_a_value_in_a_sentence_is_escaped_unless_it_is_markup():
    source = '{{ _("<b>%(text)s</b> %(markup)s 5%%", text="<i>", markup="<i>"|safe) }}'
    for environment in (environment_without(), environment_without(*SHORTCUTS)):
        assert environment.from_string(source).render() == "<b>&lt;i&gt;</b> <i> 5%"


@pytest.mark.parametrize(
    "source",
    [
        '{{ _("%(a)s %(b)s %(c)s", a=12345, b=1.4, c=999) }}',
        "{% trans a=12345, b=1.4, c=999 %}{{ a }} {{ b }} {{ c }}{% endtrans %}",
        '{{ ngettext("", "%(num)s %(b)s %(c)s", 12345, b=1.4, c=999) }}',
        '{{ pgettext("any", "%(a)s %(b)s %(c)s", a=12345, b=1.4, c=999) }}',
        '{{ 12345|number }} {{ 1.4|number }} {{ "999"|number }}',
    ],
)
@pytest.mark.parametrize(("language", "text"), [("en", "12,345 1.4 999"), ("de", "12.345 1,4 999")])
def test_a_number_has_the_separators_of_the_language(source, language, text):
    with translation.override(language):
        assert engines["jinja2"].from_string(source).render() == text


def test_no_figure_in_german_has_four_bare_digits_or_a_decimal_point():
    visitor = Visitor(positions.GIN)
    Hand.objects.update(points=1234)
    pages = [
        visitor.get(f"/de/{path}") for path in ("learn/shed-high-cards", "about", "record", "sheet")
    ]
    pages.append(visitor.post("/de/feedback", message="x" * 5001))
    text = " ".join(" ".join(page.soup.select_one(".panel").stripped_strings) for page in pages)
    assert "1.234" in text
    assert "5.001" in text
    text = text.replace(version("gin-rummy"), "").replace(str(Game.objects.get().day.year), "")
    assert re.findall(r"\d{4}|\d\.\d\d?\b", text) == []
