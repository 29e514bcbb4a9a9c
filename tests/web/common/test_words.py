"""All text that a player reads, or a screen reader speaks, comes from the translation catalogue."""

import re

import pytest
from bs4 import Comment, Doctype
from django.conf import settings as site
from django.utils import translation

from game.engine.cards import DECK
from game.engine.refusals import Reason, Refusal
from game.models import Hand
from game.web.common.text import why_refused
from gin_site.ops import catalogues
from tests import positions
from tests.helpers import ROOT
from tests.sentences import extracted
from tests.visitor import Page, Visitor
from tests.web.pages import WALKS

# The code used for pseudo-translation. Any real language that the site does not offer would do.
PSEUDO = "fi"
SPOKEN = ("aria-label", "title", "alt", "placeholder")
NOT_WORDS = "code, kbd, textarea, script, [translate=no]"


@pytest.fixture(scope="module")
def pseudo_catalogue():
    """Return a catalogue that translates each message to itself between ⟦ and ⟧."""
    catalogue = extracted()
    for each in filter(lambda message: message.id, catalogue):
        each.string = [f"⟦{form}⟧" for form in each.id] if each.pluralizable else f"⟦{each.id}⟧"
    catalogue.locale = PSEUDO
    return catalogue


@pytest.fixture
def pseudo_language(settings, tmp_path, pseudo_catalogue):
    settings.LOCALE_PATHS, settings.LANGUAGE_CODE = [tmp_path], PSEUDO
    catalogues.compile_one(PSEUDO, pseudo_catalogue)
    settings.LANGUAGES = [(PSEUDO, "⟦Pseudo⟧"), *site.LANGUAGES]
    with translation.override(PSEUDO):
        yield


def outside_the_catalogue(text):
    while (shorter := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = shorter
    return re.findall(r"[^\W\d_]{2,}", text)


def unmarked_words(page):
    for element in page.all(NOT_WORDS):
        element.extract()
    strings = page.soup.find_all(string=lambda text: not isinstance(text, Comment | Doctype))
    texts = [" ".join(strings)]
    texts += [each[name] for name in SPOKEN for each in page.all(f"[{name}]")]
    texts += [each["content"] for each in page.all("meta[name=description]")]
    texts += [v for each in page.all("#words") for k, v in each.attrs.items() if "data-" in k]
    return [word for text in texts for word in outside_the_catalogue(text)]


@pytest.mark.parametrize("walk", WALKS)
def test_every_word_on_every_page_is_from_the_catalogue(pseudo_language, walk):
    for page in walk():
        assert "⟦" in page.html
        assert unmarked_words(page) == []


def test_the_check_finds_words_that_are_not():
    page = Page('<p>⟦A <b>⟦card⟧</b>⟧ stray <a aria-label="spoken">⟦7⟧</a></p>')
    assert unmarked_words(page) == ["stray", "spoken"]


def test_a_transcript_has_no_other_words_than_its_cards(pseudo_language):
    text = Visitor(positions.GIN).client.get(f"/hands/{Hand.objects.get().pk}/text").text
    assert set(outside_the_catalogue(text)) <= set(map(str, DECK))


@pytest.mark.parametrize("reason", Reason)
def test_every_refusal_has_a_sentence_with_the_card_and_the_numbers_that_the_engine_gives(reason):
    refusal, facts = Refusal(reason, DECK[0], 12, 7), r"ace of clubs|\d+"
    assert why_refused(refusal).endswith(".")
    assert re.findall(facts, why_refused(refusal)) == re.findall(facts, str(refusal))


def test_no_template_line_is_too_long_to_read():
    lines = (
        (path.name, number)
        for path in (ROOT / "templates").rglob("*.*")
        for number, line in enumerate(path.read_text().splitlines(), start=1)
        if len(line) > 140
    )
    assert list(lines) == []
