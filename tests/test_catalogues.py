"""Every language translates every message, and no translation can break a page."""

import re
from collections import Counter

import pytest
from babel.messages import Catalog
from django.conf import settings

from gin_site.ops import catalogues
from tests.sentences import extracted

LANGUAGES = [code for code, _name in settings.LANGUAGES if code != "en"]
LINK = 'See <a href="%(address)s">the <b>rules</b></a>.'
CARDS = ("One card", "%(num)s cards")
PLACEHOLDER = re.compile(r"%\(\w+\)[-.\d]*[sdf]|\{\w*\}")
TAG = re.compile(r"</?\w+[^<>]*>")


@pytest.fixture(scope="module")
def translations():
    return catalogues.read_all()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def sentences(catalogue):
    return {(each.id, each.context) for each in catalogue if each.id}


def finished(catalogue):
    done = (each for each in catalogue if not each.fuzzy and all(forms(each.string)))
    return sentences(done)


def faults(catalogue):
    """Yield each fault with its message ID. Babel's checks miss dropped placeholders and HTML."""
    for message, errors in catalogue.check():
        yield from ((str(error), message.id) for error in errors)
    for message in filter(lambda each: each.id, catalogue):
        english = forms(message.id)
        allowed = set(PLACEHOLDER.findall(" ".join(english)))
        for index, text in enumerate(forms(message.string)):
            model = english[-1 if index else 0]
            if not set(PLACEHOLDER.findall(model)) <= set(PLACEHOLDER.findall(text)) <= allowed:
                yield "placeholders differ", message.id
            if Counter(TAG.findall(text)) != Counter(TAG.findall(model)) or not is_nested(text):
                yield "HTML tags differ", message.id
            # A quotation mark could end an HTML attribute, and the other characters would be read
            # as markup or as a placeholder.
            for sign in '"<>%{}':
                if sign in plain(text) and sign not in plain(model):
                    yield f"stray {sign}", message.id


def plain(text):
    return PLACEHOLDER.sub("", TAG.sub("", text).replace("%%", ""))


def is_nested(text):
    opened = []
    for slash, name in re.findall(r"<(/?)(?!br\b)(\w+)", text):
        if not slash:
            opened.append(name)
        elif not opened or opened.pop() != name:
            return False
    return not opened


def catalogue_of(english, translated="", **options):
    catalogue = Catalog("de")
    catalogue.add(english, translated, **options)
    return catalogue


def test_the_catalogues_are_those_of_the_languages_on_offer(translations):
    assert set(translations) == set(LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_is_whole_and_has_no_fault(language, translations):
    catalogue = translations[language]
    assert sentences(catalogue) == sentences(extracted())
    assert sentences(catalogue) == finished(catalogue)
    assert list(faults(catalogue)) == []


@pytest.mark.parametrize(
    ("english", "translated", "expected"),
    [
        (LINK, 'Siehe <a href="%(address)s">die <b>„Regeln“</b></a>.', []),
        (LINK, 'Siehe <a href="%(address)s">die Regeln</a>.', ["HTML tags differ"]),
        (LINK, 'Siehe <a href="%(address)s">die <b>Regeln</a></b>.', ["HTML tags differ"]),
        (
            "Take %(card)s",
            "Nimm %(karte)s",
            ["unknown named placeholder 'karte'", "placeholders differ"],
        ),
        ("Take %(card)s", "Nimm %(card)", ["placeholders differ", "stray %"]),
        ("Loose: {cards}.", "Lose.", ["placeholders differ"]),
        ("%(share)s%%", "%(share)s %", ["stray %"]),
        ("Knock", 'Sag "Klopf"', ['stray "']),
        (CARDS, ("Eine Karte", "%(num)s Karten"), []),
        (CARDS, ("%(num)s Karte", "Karten"), ["placeholders differ"]),
        (CARDS, ("Eine Karte",), ["Wrong number of plural forms (expected 2)"]),
    ],
)
def test_each_kind_of_fault_is_found(english, translated, expected):
    assert [fault for fault, _sentence in faults(catalogue_of(english, translated))] == expected


@pytest.mark.parametrize(
    "catalogue", [catalogue_of("New"), catalogue_of("New", "Neu", flags=["fuzzy"])]
)
def test_an_empty_or_unsure_translation_is_not_finished(catalogue):
    assert sentences(catalogue) - finished(catalogue) == {("New", None)}
