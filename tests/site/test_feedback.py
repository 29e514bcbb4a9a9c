import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from gin_site.feedback.models import Message
from tests import positions
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("htmx", [True, False])
def test_the_row_holds_the_text_and_the_day_and_nothing_else(htmx):
    page = Visitor(positions.DRAW, htmx).post("/feedback", message=" Lovely. ")
    assert page.text("h1") == "Thank you"
    [row] = Message.objects.values()
    assert row == {
        "id": row["id"],
        "text": "Lovely.",
        "day": timezone.now().date(),
        "is_read": False,
    }


def test_sending_does_not_even_read_the_session():
    visitor = Visitor(positions.DRAW)
    with CaptureQueriesContext(connection) as queries:
        visitor.post("/feedback", message="Hello")
    verbs = [each["sql"].split()[0] for each in queries]
    # One insert is the receipt that detects a repeated form, and the other is the message.
    assert verbs == ["SAVEPOINT", "INSERT", "INSERT", "RELEASE"]


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("\n\t \N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}", "empty"),
        ("</textarea><b>" + "x" * 4987, "it has 5,001 characters, and the limit is 5,000"),
    ],
    ids=["nothing", "invisible", "too long"],
)
def test_a_refused_message_is_explained_and_stays_in_the_box(htmx, text, reason):
    page = Visitor(htmx=htmx).post("/feedback", message=text)
    assert reason in page.notice
    # A browser drops the first new line in a textarea, so the template supplies one.
    assert page.one("textarea").text == f"\n{text}"
    assert not Message.objects.exists()


def test_a_message_survives_a_lost_csrf_cookie():
    visitor = Visitor()
    visitor.client.cookies.clear()
    assert visitor.post("/feedback", message="My words").text("textarea") == "My words"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("a\r\n" * 2499 + "ab", "a\n" * 2499 + "ab"), ("🂡" * 5000, "🂡" * 5000), ("a\0b", "ab")],
    ids=["new lines", "emoji", "null"],
)
def test_characters_are_counted_as_the_writer_counts_them(typed, stored):
    Visitor().post("/feedback", message=typed)
    assert Message.objects.get().text == stored
