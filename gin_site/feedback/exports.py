"""Messages as files. JSON has the exact text; CSV has text that a spreadsheet will not run."""

import csv
import io
import json
import re
from collections.abc import Iterable

from gin_site.feedback.models import Message
from gin_site.feedback.terminal import harmless

# A spreadsheet that expects semicolons or tabs also starts a cell after those, and at a new line.
_CELL_START = r"(^|[\n\t;])"
_FORMULA = re.compile(rf'{_CELL_START}(?=[ "\xa0\u3000]*[=+\-@\uff1d\uff0b\uff0d\uff20])|^(?=\s)')


def as_json(messages: Iterable[Message]) -> str:
    rows = [
        {"id": each.pk, "day": str(each.day), "is_read": each.is_read, "text": each.text}
        for each in messages
    ]
    return json.dumps(rows, indent=1) + "\n"


def as_csv(messages: Iterable[Message]) -> str:
    # Excel reads a file as UTF-8 only if it starts with this mark.
    output = io.StringIO()
    output.write("\N{BYTE ORDER MARK}")
    writer = csv.writer(output)
    writer.writerow(["id", "day", "is_read", "text"])
    for each in messages:
        text = _FORMULA.sub(r"\g<0>'", harmless(each.text))
        writer.writerow([each.pk, each.day, each.is_read, text])
    return output.getvalue()


FORMATS = {"csv": as_csv, "json": as_json}
