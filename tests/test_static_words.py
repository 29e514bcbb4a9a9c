"""CSS and JavaScript contain no text for the player, because they are not translated."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def read_all(pattern):
    return "\n".join(path.read_text() for path in ROOT.glob(pattern))


def test_no_style_sheet_writes_a_word():
    values = re.findall(r"(?<![\w-])content:([^;}]*)", read_all("static/**/*.css"))
    strings = re.findall(r'"([^"]*)"', " ".join(values))
    assert [text for text in strings if any(map(str.isalpha, text))] == []


def test_no_script_holds_a_sentence():
    code = re.sub(r"(?m)(^| )// .*", "", read_all("static/**/*.js"))
    assert re.findall(r"""["'`][A-Z][a-z]+[:,]? .*""", code) == []


def test_the_layout_has_every_sentence_that_a_script_reads():
    names = re.findall(r"\bwords\.(\w+)", read_all("static/**/*.js"))
    attributes = ["data-" + re.sub(r"[A-Z]", r"-\g<0>", name).lower() for name in names]
    templates = read_all("templates/**/*.html")
    assert attributes
    assert [name for name in attributes if f"{name}=" not in templates] == []
