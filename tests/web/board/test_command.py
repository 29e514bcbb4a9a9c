"""`gin-rummy analyse`."""

import io
import json

from django.core.management import call_command

from game.engine.notation.json_line import write_position
from game.engine.notation.sketch import sketch_of
from game.store.snapshot import VISITOR
from game.web.board.address import fields_of
from tests import positions
from tests.visitor import Visitor

POSITION = positions.DRAW.plus("draw", target=100, score=(20, 70)).state.position(VISITOR)


def printed(monkeypatch, lines, *arguments):
    out = io.StringIO()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    call_command("analyse", *arguments, stdout=out)
    return out.getvalue().splitlines()


def test_it_prints_what_the_page_shows_and_carries_on_after_a_bad_line(monkeypatch):
    lines = f"nonsense\n{write_position(POSITION)}\n"
    error, answer = printed(monkeypatch, lines, "--json", "--level", "gentle")
    assert error.startswith("error")
    page, answer = (
        Visitor().get("/analyse", **fields_of(sketch_of(POSITION), "gentle")),
        json.loads(answer),
    )
    names = ("move", "deadwood", "cost", "win")
    assert [[str(each[name]) for name in names] for each in answer["moves"]] == [
        [row[f"data-{name}"] for name in names] for row in page.all("[data-move]")
    ]
    assert {card: str(odds["holds"]) for card, odds in answer["cards"].items()} == {
        cell["data-of"]: cell["data-holds"] for cell in page.all("[data-of]")
    }


def test_the_table_has_the_same_figures_as_the_json(monkeypatch):
    line = write_position(POSITION)
    answer, table = json.loads(*printed(monkeypatch, line, "--json")), printed(monkeypatch, line)
    assert table[1].split() == " ".join(map(str, answer["moves"][0].values())).split()
    clubs = next(row for row in table if row.startswith("C "))
    assert clubs.split()[1:] == [str(odds["holds"]) for odds in answer["cards"].values()][:13]
