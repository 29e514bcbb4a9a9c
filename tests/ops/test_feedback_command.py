import csv
import json
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command

from gin_site.feedback.models import Message

pytestmark = pytest.mark.django_db


class Terminal(StringIO):
    def isatty(self):
        return True


def printed(*arguments):
    output = Terminal()
    call_command("feedback", *arguments, stdout=output)
    return output.getvalue()


def test_the_command_prints_each_message_once_unless_asked_for_all():
    message = Message.objects.create(text="Très bien\nMerci")
    assert printed() == f"Message {message.pk}, {message.day}\n| Très bien\n| Merci\n\n"
    assert printed() == "No unread messages.\n"
    assert "Merci" in printed("--all")


@pytest.mark.parametrize("arguments", [[], ["--all"], ["--search", "hello"]])
def test_what_goes_to_a_pipe_is_marked_only_when_that_is_asked_for(arguments):
    Message.objects.create(text="Hello")
    pipe, errors = StringIO(), StringIO()
    call_command("feedback", *arguments, stdout=pipe, stderr=errors)
    assert ("| Hello" in pipe.getvalue(), "--mark-read" in errors.getvalue()) == (True, True)
    assert not Message.objects.get().is_read
    call_command("feedback", *arguments, "--mark-read", stdout=pipe)
    assert Message.objects.get().is_read


def test_an_export_refuses_to_mark():
    with pytest.raises(CommandError, match="--mark-read goes alone"):
        printed("--export", "csv", "--mark-read")


def test_control_characters_are_spelled_out():
    Message.objects.create(text="\x1b[2J\x07\r\x9b\N{RIGHT-TO-LEFT OVERRIDE}\N{LINE SEPARATOR}")
    assert printed().splitlines()[1] == r"| \x1b[2J\x07\r\x9b\u202e\u2028"


def test_a_terminal_that_lacks_a_character_gets_its_code():
    Message.objects.create(text="I ♥ gin")
    terminal = TextIOWrapper(BytesIO(), "ascii")
    call_command("feedback", stdout=terminal)
    assert rb"I \u2665 gin" in terminal.buffer.getvalue()


def test_a_message_that_could_not_be_printed_stays_unread():
    class Closed(Terminal):
        def flush(self):
            raise BrokenPipeError

    Message.objects.create(text="Hello")
    with pytest.raises(BrokenPipeError):
        call_command("feedback", stdout=Closed())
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
