"""Formats untrusted feedback so that it is safe in a terminal, a mail or a spreadsheet."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable

from gin_site.feedback.models import Message, Note

# These Unicode categories are the control and format characters, and the line separators.
_UNSAFE_CATEGORIES = ("Cc", "Cf", "Zl", "Zp")
# Emoji and Persian need the two joiners, which cannot move the cursor or reorder text.
_SAFE_EXCEPTIONS = "\n\t\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
# A spreadsheet may split cells at semicolons, tabs or newlines, so a formula can start after any.
_CELL_START = r"(^|[\n\t;])"
_FORMULA = re.compile(rf'{_CELL_START}(?=[ "\xa0\u3000]*[=+\-@\uff1d\uff0b\uff0d\uff20])|^(?=\s)')


def escape_controls(text: str) -> str:
    def escape(character: str) -> str:
        is_safe = unicodedata.category(character) not in _UNSAFE_CATEGORIES
        if is_safe or character in _SAFE_EXCEPTIONS:
            return character
        return character.encode("unicode_escape").decode()

    return "".join(map(escape, text))


def quoted(message: Message | Note, encoding: str) -> str:
    """Return a heading and the escaped text, with `|` before each line so none poses as output."""
    safe = escape_controls(message.text).encode(encoding, "backslashreplace").decode(encoding)
    return f"{message}\n" + "".join(f"| {line}\n" for line in safe.split("\n"))


def as_json(messages: Iterable[Message]) -> str:
    rows = [
        {"id": row.pk, "day": str(row.day), "is_read": row.is_read, "text": row.text}
        for row in messages
    ]
    return json.dumps(rows, indent=1) + "\n"


def as_csv(messages: Iterable[Message]) -> str:
    """Return CSV in which anything that a spreadsheet would run as a formula starts with `'`."""
    output = io.StringIO()
    output.write("\N{BYTE ORDER MARK}")  # Without this, Excel does not read the file as UTF-8.
    writer = csv.writer(output)
    writer.writerow(["id", "day", "is_read", "text"])
    for message in messages:
        text = _FORMULA.sub(r"\g<0>'", escape_controls(message.text))
        writer.writerow([message.pk, message.day, message.is_read, text])
    return output.getvalue()


EXPORT_FORMATS = {"csv": as_csv, "json": as_json}
