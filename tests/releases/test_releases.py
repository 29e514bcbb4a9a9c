"""The code opens the data of every earlier release. Add archives here, but never change one."""

import json
import zipfile
from pathlib import Path

import psycopg
import pytest

from game.store.recovery_codes import hash_of, normalise
from tests.releases.make import GAMES, seen_on
from tests.servers import Caller
from tests.visitor import Page

FOLDER = Path(__file__).parent
NAMES = sorted(path.stem for path in FOLDER.glob("*.zip"))


def unpack(name, site):
    with zipfile.ZipFile(FOLDER / f"{name}.zip") as archive:
        archive.extractall(site.data)
    with site.sqlite() as database:  # Otherwise the sessions would expire after 400 days.
        database.execute("UPDATE django_session SET expire_date = datetime('now', '+9 days')")
        if name != "format-1":  # Format 1 has no such column. The migration fills it in.
            database.execute("UPDATE game_player SET last_played = date()")
    return json.loads((site.data / "visitors.json").read_text())


def assert_everyone_carries_on(site, visitors):
    assert [visitor["saw"]["phase"] for visitor in visitors] == list(GAMES)
    for visitor in visitors:
        caller = Caller.returning(site, visitor["session"])
        page = caller.get("/")
        assert seen_on(page) == visitor["saw"]
        if review := page.one("#review"):
            assert caller.get(review["href"]).text("h1") == "Review"
        following = caller.new_game() if page.phase == "game-over" else caller.move(page)
        assert (following.notice, int(following.turn)) == ("", int(page.turn) + 1)
        if visitor["code"]:
            elsewhere = Caller(site)
            elsewhere.post("/recover", elsewhere.get("/"), code=visitor["code"])
            assert elsewhere.get("/").cards("#hand") == following.cards("#hand")
    assert "Très bien ♥" in site.run("feedback").stdout


def assert_what_format_3_added_opens(site, visitors):
    caller = Caller(site)
    assert "Sí ♠" in caller.get("/about").html
    cookie = (site.data / "pad-cookie").read_text()
    with caller.open("/score/pad", headers={"Cookie": f"pad={cookie}"}) as answer:
        cells = Page(answer.read().decode()).all(".scores :is(th, td)")
    assert {"Ü", "37"} <= {cell.get_text(strip=True) for cell in cells}
    with Caller.returning(site, visitors[0]["session"]).open("/record/download") as answer:
        assert b"first-hand" in answer.read()


@pytest.mark.parametrize("name", NAMES)
def test_a_site_from_each_release_opens_and_is_copied_before_any_upgrade(new_site, name):
    site = new_site("sqlite")
    visitors = unpack(name, site)
    before = migrations_of(site)
    site.start()
    assert_everyone_carries_on(site, visitors)
    if name not in ("format-1", "format-2"):
        assert_what_format_3_added_opens(site, visitors)

    copies = list(site.data.glob("backups/*before-upgrade.zip"))
    assert len(copies) == (migrations_of(site) != before)
    for copy in copies:
        earlier = new_site("sqlite")
        with zipfile.ZipFile(copy) as archive:
            archive.extractall(earlier.data)
        assert migrations_of(earlier) == before


@pytest.mark.parametrize("name", NAMES[NAMES.index("format-4") :])
def test_the_revocations_are_carried_out_after_the_database_is_lost(new_site, name):
    site = new_site("sqlite")
    unpack(name, site)
    (site.data / "gin.sqlite3").unlink()
    assert "kept: 2" in site.run("restore", site.data / "before-revoking").stdout
    codes = json.loads((site.data / "codes.json").read_text())
    with site.sqlite() as database:
        hashes = {each for (each,) in database.execute("SELECT recovery_hash FROM game_player")}
        solved = database.execute("SELECT count(*) FROM game_hand WHERE solved <> ''").fetchone()
    assert solved == (1,)
    works = [hash_of(normalise(code)) in hashes for code in (*codes["old"], codes["new"])]
    assert works == [False, False, True]


@pytest.mark.parametrize("name", NAMES)
def test_a_lost_row_does_not_stop_an_upgrade(new_site, name):
    site = new_site("sqlite")
    unpack(name, site)
    with site.sqlite() as database:
        database.execute("DELETE FROM game_game WHERE id = 1")
        database.execute("DELETE FROM game_player WHERE id = (SELECT max(id) FROM game_player)")
        if name not in ("format-1", "format-2"):
            database.execute("UPDATE game_game SET interrupted_id = 1")
            database.execute("UPDATE game_player SET joined_id = 1")
    assert site.run("migrate").returncode == 0


def migrations_of(site):
    with site.sqlite() as database:
        return database.execute("SELECT app, name FROM django_migrations").fetchall()


def test_a_database_from_a_newer_release_is_refused_untouched(new_site):
    site = new_site("sqlite")
    unpack("format-2", site)
    with site.sqlite() as database:
        database.execute("INSERT INTO django_migrations VALUES (99, 'game', '0099_next', '2999')")
    before = (site.data / "gin.sqlite3").read_bytes()
    result = site.run("serve", "--bind", "127.0.0.1:0")
    assert (result.returncode, (site.data / "gin.sqlite3").read_bytes()) == (1, before)
    assert "from a newer release, which added game.0099_next" in result.stderr


def test_a_sqlite_site_moves_whole_to_postgresql_where_two_servers_share_it(new_site):
    old, first, second = new_site("sqlite"), new_site("postgresql"), new_site("sqlite")
    second.env["DATABASE_URL"] = first.env["DATABASE_URL"]
    visitors = unpack("format-2", old)
    assert old.run("backup", "site.zip").returncode == 0
    assert first.run("restore", old.folder / "site.zip").returncode == 0
    first.start()
    second.start()

    # Back up from PostgreSQL into SQLite again, to compare every row with the original.
    assert second.run("backup", "site.zip").returncode == 0
    with zipfile.ZipFile(second.folder / "site.zip") as archive:
        archive.extractall((back := new_site("sqlite")).data)
    assert old.run("migrate").returncode == 0
    assert rows_of(back) == rows_of(old)

    assert_everyone_carries_on(second, visitors)
    caller = Caller(first)
    page = caller.new_game()
    for caller.site in (second, first, second):
        page = caller.move(page)
        assert (page.status, page.notice) == (200, "")
    assert not (first.data / "gin.sqlite3").exists()

    # On PostgreSQL, deleting a record removes its games, including a replay, and nobody else's.
    before = counts_in(first)
    leaving = Caller.returning(first, visitors[-1]["session"])
    page = leaving.get("/record")
    hand = leaving.get(page.all("#games a")[-1]["href"]).one(".scores a")["href"]
    leaving.post(f"{hand}/again", leaving.get("/"))
    assert leaving.post("/record/delete", leaving.get("/")).text("h1") == "It is all deleted"
    assert counts_in(first) == [before[0] - 1, before[1] - len(page.all("#games a"))]


def counts_in(site):
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        tables = ("game_player", "game_game")
        return [database.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in tables]


def rows_of(site):
    tables = ("django_session", "feedback_message", "game_player", "game_game", "game_hand")
    with site.sqlite() as database:
        database.row_factory = lambda cursor, row: {
            name: json.loads(value) if name == "rules" else value
            for (name, *_), value in zip(cursor.description, row, strict=True)
        }
        return [
            database.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall() for table in tables
        ]
