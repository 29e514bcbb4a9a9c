"""A stylesheet applies to the whole page, so a class such as `.row` could restyle anything."""

import re

import pytest

from tests.helpers import ROOT
from tests.old_safari import pieces

SHARED_STYLESHEETS = {"base.css", "cards.css", "pages.css"}
# These components may be used on any page, and are the only ones with an unscoped one-word class.
SHARED_COMPONENTS = {
    *("button", "emblem", "notice", "spoken", "tool"),
    *("card", "lift", "meld", "slot", "spread", "tag"),
    *("advice", "buttons", "choice", "example", "examples", "facts", "languages", "lead"),
    *("links", "menu", "panel", "scores", "segments"),
}


def unscoped_classes(css):
    """Return the first class of each selector that has no id, attribute or hyphenated class."""
    # Neither a setting on <html> nor an argument of :not() or :has() ties a rule to a component.
    preludes = [
        re.sub(r"\.large-print|\([^()]*\)", "", piece)
        for piece in pieces(css)
        if piece.endswith("{") and not piece.startswith("@")
    ]
    return {
        re.search(r"\.(\w+)", selector)[1]
        for selector in ",".join(preludes).split(",")
        if "." in selector and not re.search(r"#|\[|\.\w+-", selector)
    }


@pytest.mark.parametrize("path", sorted(ROOT.glob("static/css/*.css")), ids=lambda path: path.name)
def test_a_one_word_class_is_scoped_unless_it_is_a_shared_component(path):
    allowed = SHARED_COMPONENTS if path.name in SHARED_STYLESHEETS else set()
    assert unscoped_classes(path.read_text()) - allowed == set()


def test_an_unscoped_class_is_found():
    css = ".row, .large-print .left b {} .hand-row .tag, #score .dealer {} .odd:not(.hand-row) {}"
    assert unscoped_classes(css) == {"row", "left", "odd"}
