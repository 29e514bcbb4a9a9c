import csv
import json
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from gin_site.feedback.models import Message
from tests import positions
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


def printed(*arguments):
    output = StringIO()
    call_command("feedback", *arguments, stdout=output)
    return output.getvalue()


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


def test_sending_does_not_even_read_the_session(django_assert_num_queries):
    visitor = Visitor(positions.DRAW)
    with django_assert_num_queries(1):
        visitor.post("/feedback", message="Hello")


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("\n\t \N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}", "empty"),
        ("</textarea><b>" + "x" * 4987, "it has 5001 characters, and the limit is 5,000"),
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


def test_the_command_prints_each_message_once_unless_asked_for_all():
    message = Message.objects.create(text="Très bien\nMerci")
    assert printed() == f"Message {message.pk}, {message.day}\n| Très bien\n| Merci\n\n"
    assert printed() == "No unread messages.\n"
    assert "Merci" in printed("--all")


def test_control_characters_are_spelled_out():
    Message.objects.create(text="\x1b[2J\x07\r\x9b\N{RIGHT-TO-LEFT OVERRIDE}\N{LINE SEPARATOR}")
    assert printed().splitlines()[1] == r"| \x1b[2J\x07\r\x9b\u202e\u2028"


def test_a_terminal_that_lacks_a_character_gets_its_code():
    Message.objects.create(text="I ♥ gin")
    terminal = TextIOWrapper(BytesIO(), "ascii")
    call_command("feedback", stdout=terminal)
    assert rb"I \u2665 gin" in terminal.buffer.getvalue()


def test_a_message_that_could_not_be_printed_stays_unread():
    class ClosedPipe(StringIO):
        def flush(self):
            raise BrokenPipeError

    Message.objects.create(text="Hello")
    with pytest.raises(BrokenPipeError):
        call_command("feedback", stdout=ClosedPipe())
    assert "Hello" in printed()


def test_a_search_ignores_case_and_accents_and_marks_only_what_it_prints():
    Message.objects.bulk_create(Message(text=text) for text in ("Très\xa0BIEN", "100% fun"))
    assert "BIEN" in printed("--search", "tres bien")
    assert printed("--search", "%_") == "No match.\n"
    assert [message.text for message in Message.objects.filter(is_read=False)] == ["100% fun"]


def test_deleting_takes_all_the_named_messages_or_none():
    first, second = (Message.objects.create(text=text).pk for text in "ab")
    with pytest.raises(CommandError, match=f"no message {second + 1}"):
        printed("--delete", first, second + 1)
    printed("--delete", first)
    assert Message.objects.get().pk == second


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((f"{sign}1+1", f"'{sign}1+1") for sign in "=+-@\N{FULLWIDTH EQUALS SIGN}"),
        ("ok;=1\n @A1", "ok;'=1\n' @A1"),
        ('Say "hi", 2+2 \x1b[2J é', 'Say "hi", 2+2 \\x1b[2J é'),
    ],
)
def test_an_export_keeps_text_as_text_and_marks_nothing(text, cell):
    Message.objects.create(text=text)
    [row] = csv.DictReader(StringIO(printed("--export", "csv"), newline=""))
    assert row["text"] == cell
    exported = printed("--export", "json")
    assert (json.loads(exported)[0]["text"], "\x1b" in exported) == (text, False)
    assert not Message.objects.get().is_read
