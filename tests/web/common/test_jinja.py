"""The shortcuts in the templates' environment change nothing on any page."""

import re

from tests import positions
from tests.shortcuts import SHORTCUTS, environment_without, rendering_with
from tests.visitor import Visitor


def test_the_shortcuts_render_what_django_and_jinja_would():
    visitor = Visitor(positions.MAY_KNOCK)

    def pages():
        for prefix, choice in (("", "en"), ("", "fr"), ("/fr", "en"), ("/de", "fr")):
            visitor.client.cookies["language"] = choice
            for path in ("/", "/rules"):
                html = visitor.get(prefix + path).html
                yield re.sub(r'(once|csrfmiddlewaretoken)" value="[^"]*', "", html)

    with rendering_with(environment_without(*SHORTCUTS)):
        expected = list(pages())
    assert list(pages()) == expected


def test_a_value_in_a_sentence_is_escaped_unless_it_is_markup():
    source = '{{ _("<b>%(text)s</b> %(markup)s 5%%", text="<i>", markup="<i>"|safe) }}'
    for environment in (environment_without(), environment_without(*SHORTCUTS)):
        assert environment.from_string(source).render() == "<b>&lt;i&gt;</b> <i> 5%"
