"""The `gin-rummy analyse` command."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from game.engine.notation.json_line import write_position
from game.engine.notation.sketch import sketch_of
from game.store.snapshot import VISITOR
from game.web.board.url_fields import query_fields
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
        Visitor().get("/analyse", **query_fields(sketch_of(POSITION), "gentle")),
        json.loads(answer),
    )
    names = ("move", "deadwood", "cost", "win")
    assert [[str(each[name]) for name in names] for each in answer["moves"]] == [
        [row[f"data-{name}"] for name in names] for row in page.all("[data-move]")
    ]
    assert [set(each.split()) for each in answer["hands"]] == [
        set(each["data-likely"].split()) for each in page.all("[data-likely]")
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


def test_the_opponent_is_a_person_unless_a_level_is_named(monkeypatch):
    line = write_position(POSITION)
    usual, person, steady = (
        printed(monkeypatch, line, *level) for level in ([], ["--level=person"], ["--level=steady"])
    )
    assert usual == person != steady


@pytest.mark.parametrize("level", ["person", "steady", "expert"])
def test_play_outs_agree_with_the_stated_figures_of_the_leading_moves(monkeypatch, level):
    position = positions.MAY_KNOCK.plus("", target=100).state.position(VISITOR)
    arguments = "--json", "--play-outs", "48", "--level", level
    answer = json.loads(*printed(monkeypatch, write_position(position), *arguments))
    assert len(answer["play_outs"]) == 3
    moves = {each["move"]: each for each in answer["moves"]}
    assert moves[answer["play_outs"][0]["move"]]["cost"] == 0
    for played in answer["play_outs"]:
        stated = moves[played["move"]]
        assert 0 < played["win"]["margin"] < 10
        assert abs(played["win"]["mean"] - stated["win"]) <= 2 * played["win"]["margin"] + 2


def test_play_outs_are_printed_beside_the_stated_figures(monkeypatch):
    line = write_position(positions.MAY_KNOCK.state.position(VISITOR))
    table = printed(monkeypatch, line, "--play-outs", "30")
    ranked = {(*row[:2], row[3], row[4]) for row in map(str.split, table[1:4])}
    checked = (row.split() for row in table if row.count("+/-") == 3)
    assert {(*row[:2], row[10], row[6]) for row in checked} == ranked


@pytest.mark.parametrize("count", ["0", "29", "1000001"])
def test_a_number_of_play_outs_that_cannot_work_is_refused(monkeypatch, count):
    with pytest.raises(CommandError, match="from 30 to"):
        printed(monkeypatch, "", "--play-outs", count)
