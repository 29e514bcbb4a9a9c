"""The About page: the owner, their notes, the computer's strength and the version."""

from importlib.metadata import version
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from game.opponent.levels import LEVELS
from gin_site import environment, strength
from gin_site.feedback.models import Note
from tests.visitor import Page

pytestmark = pytest.mark.django_db


def note(*arguments):
    output = StringIO()
    call_command("note", *arguments, stdout=output)
    return output.getvalue()


def test_by_default_it_has_the_version_and_no_owner_or_notes(client):
    page = Page(client.get("/about").text)
    assert page.text("#version") == f"Version {version('gin-rummy')}"
    assert page.all("#owner, #notes") == []


@pytest.mark.parametrize(
    ("contact", "link"),
    [
        ("gin@example.com", "mailto:gin@example.com"),
        ("https://example.com/?a=1&b", "https://example.com/?a=1&b"),
        ("javascript:alert(1)", None),
        ("At the <b>club</b> on Fridays", None),
    ],
)
def test_the_owner_is_text_on_about_and_privacy(client, settings, monkeypatch, contact, link):
    monkeypatch.setenv("GIN_OWNER", " Süd & <i>Co</i> ")
    monkeypatch.setenv("GIN_CONTACT", contact)
    settings.OWNER = environment.owner()
    for path in ("/about", "/privacy"):
        page = Page(client.get(path).text)
        assert [each.text for each in page.all("#owner dd")] == ["Süd & <i>Co</i>", contact]
        assert [each["href"] for each in page.all("#owner a")] == ([link] if link else [])


def test_an_owner_in_another_encoding_is_named(monkeypatch):
    monkeypatch.setenv("GIN_OWNER", "S\udcfcd")
    with pytest.raises(ImproperlyConfigured, match="GIN_OWNER must be text in UTF-8"):
        environment.owner()


def test_notes_are_shown_as_text_with_the_newest_first_until_they_are_deleted(client):
    def shown():
        return [each.text for each in Page(client.get("/about").text).all("#notes dd")]

    texts = ["<b>Bigger</b> cards: {{ 7 }} %(x)s", "Très bien\nMerci"]
    first, _ = (note(text).split()[1] for text in texts)
    assert shown() == texts[::-1]
    assert "| Très bien\n| Merci\n" in note()
    assert note("--delete", first) == f"Note {first} is deleted.\n"
    assert shown() == texts[1:]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([" \n\N{ZERO WIDTH SPACE}"], "is empty"),
        (["x" * 1001], "has 1001 characters, and the limit is 1000"),
        (["S\udcfcd"], "must be text in UTF-8"),
        (["--delete", 10**30], "There is no note"),
    ],
)
def test_a_wrong_note_is_explained(arguments, reason):
    with pytest.raises(CommandError, match=reason):
        note(*arguments)
    assert note() == "No notes.\n"
    assert not Note.objects.exists()


def test_it_prints_the_strength_of_every_level(client):
    shown = [cell.text for cell in Page(client.get("/about").text).all("#strength tbody td")]
    assert shown == [f"{round(each.won)}%" for level in LEVELS for each in strength.WINS[level]]
