"""`gin-rummy serve`, run as a real server with its worker processes."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path
from select import select
from urllib.parse import urlsplit

import pytest

from tests.helpers import ROOT
from tests.ops.conftest import LocalSite
from tests.programs import free_port
from tests.servers import Caller, wait_for
from tests.visitor import Page


def new_game(site):
    caller = Caller(site)
    return caller, caller.new_game()


def assert_a_move_is_played(caller, page):
    moved = caller.move(page)
    assert (moved.status, moved.notice, moved.turn) == (200, "", str(int(page.turn) + 1))


def connect(site):
    return socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=20)


def test_an_answered_move_survives_kill_9(running):
    caller, page = new_game(running)
    for _ in range(3):
        page = caller.move(page)
    assert running.kill() == ""
    running.start()
    reopened = caller.get("/")
    assert (reopened.turn, reopened.cards("#table")) == (page.turn, page.cards("#table"))
    assert_a_move_is_played(caller, page)


def test_writes_that_wait_hold_up_no_page_and_sigterm_finishes_them_all(new_site):
    site = new_site("sqlite")
    site.start("--workers", "1", "--bind", "127.0.0.1:0")
    games = [new_game(site) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool, site.sqlite() as database:
        database.execute("BEGIN IMMEDIATE")
        answers = [pool.submit(caller.move, page) for caller, page in games]
        wait(answers, timeout=0.5)
        reader, dealt = games[0]
        assert reader.get("/").turn == dealt.turn
        site.process.terminate()
        assert not wait(answers, timeout=0.2).done
        database.rollback()
    assert [int(each.result().turn) for each in answers] == [int(p.turn) + 1 for _, p in games]
    assert site.process.wait(20) == 0


def test_of_many_copies_of_a_move_sent_at_once_one_is_played(running):
    caller, page = new_game(running)
    for _ in range(5):
        with ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(caller.move, [page] * 8))
        [played] = [answer for answer in answers if not answer.notice]
        assert {answer.turn for answer in answers} == {str(int(page.turn) + 1)}
        page = played


@pytest.mark.usefixtures("local_commands")
def test_feedback_reaches_the_command(running):
    caller, page = new_game(running)
    caller.post("/feedback", page, message="Thanks for the game")
    assert Caller(running).post("/feedback", page, message="With no cookie").status == 403
    assert "| Thanks for the game" in LocalSite.of(running).run("feedback")


def test_a_limit_holds_across_workers_and_for_that_address_alone(running):
    caller, page = new_game(running)

    def guess(address):
        return caller.post("/recover", page, {"X-Forwarded-For": address}, code="A" * 20).status

    hour = time.monotonic() // 3600
    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(guess, ["203.0.113.7"] * 80))
    # Two simultaneous requests may be counted as one. If each worker had its own counter, no
    # request would get a 429.
    assert 17 <= statuses.count(429) <= 20 or time.monotonic() // 3600 != hour
    assert guess("203.0.113.8") == 200
    stored = b"".join(path.read_bytes() for path in running.data.iterdir() if path.is_file())
    assert b"203.0.113" not in stored


def test_the_spare_connections_of_ten_browsers_do_not_stall_play(running):
    with ExitStack() as stack:
        idlers = [stack.enter_context(connect(running)) for _ in range(60)]
        caller, page = new_game(running)
        assert_a_move_is_played(caller, page)
        # The server has closed none of the idle connections, and they can still be used.
        assert select(idlers, [], [], 0)[0] == []
        idlers[0].sendall(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n")
        assert idlers[0].recv(12) == b"HTTP/1.1 200"


def test_a_huge_body_is_refused_before_it_is_sent(running):
    with connect(running) as sender:
        sender.sendall(b"POST /feedback HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999\r\n\r\n")
        assert sender.recv(12) == b"HTTP/1.1 413"


def test_a_client_that_asks_before_sending_its_body_is_told_to_go_on(running):
    with connect(running) as sender:
        sender.sendall(b"POST /new HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n")
        assert sender.recv(12) == b"HTTP/1.1 100"


@pytest.mark.skipif(sys.platform != "linux", reason="This reads /proc.")
def test_the_master_holds_no_database_connection_for_a_worker_to_inherit(running):
    opened = [str(path.readlink()) for path in Path(f"/proc/{running.process.pid}/fd").iterdir()]
    assert [name for name in opened if "sqlite" in name] == []
    # The only socket is the one that the server listens on.
    assert sum(name.startswith("socket:") for name in opened) == 1


def test_a_long_paste_reaches_the_scorer_and_an_endless_address_does_not(running):
    address = "/score?knocker=" + "%E2%99%A5" * 5000
    assert "1,000 characters" in Caller(running).get(address).notice
    with Caller(running).open("/feedback", headers={"HX-Current-URL": address}) as response:
        assert response.status == 200
    endless = Caller(running).get("/score?knocker=" + "x" * 500_000)
    assert (endless.status, endless.text("h1")) == (414, "Too much")


@pytest.mark.parametrize("letter", ["c", "%63", "%E2%99%A5"])
def test_a_long_path_is_refused_and_never_read_in_part(running, letter):
    assert Caller(running).get("/puzzles/arrange/easy/" + letter * 20_000).status == 413


@pytest.mark.parametrize("name", ["/rules", "/elsewhere"])
def test_a_script_name_header_is_not_believed(running, name):
    with Caller(running).open("/rules", headers={"SCRIPT_NAME": name}) as response:
        page = Page(response.read().decode())
    assert (response.status, page.one(".site-brand")["href"]) == (200, "/")
    assert page.one("[rel=canonical]")["href"].endswith("/rules")


def test_the_data_folder_is_closed_to_others_even_if_it_was_open(running):
    assert running.data.stat().st_mode & 0o777 == 0o700


def test_with_an_https_address_the_deployment_checks_are_clean(site):
    site.env["GIN_SITE_URL"] = "https://gin.example.com"
    result = site.run("check", "--deploy", "--fail-level", "DEBUG")
    assert (result.returncode, result.stderr) == (0, "")


def test_the_wheel_runs_outside_the_checkout_and_writes_only_to_its_data_folder(site):
    source, installed = site.folder / "source", site.folder / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "gin-data", "__pycache__"))
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=source, check=True
    )
    with zipfile.ZipFile(*source.glob("dist/*.whl")) as wheel:
        wheel.extractall(installed)
    shutil.rmtree(source)
    top_level = {path.name for path in installed.iterdir() if path.suffix != ".dist-info"}
    assert top_level == {"game", "gin_site"}

    assert (installed / "gin_site" / "deploy" / "Caddyfile").exists()
    assert (installed / "game" / "locale" / "es.po").exists()
    files = set(installed.rglob("*"))
    site.env |= {"PYTHONPATH": installed, "PYTHONDONTWRITEBYTECODE": "1"}
    assert str(installed) in site.run("diffsettings").stdout.partition("STATICFILES_DIRS")[2]
    site.start("--bind", "127.0.0.1:0")
    caller, _ = new_game(site)
    page = caller.get("/")
    assert_a_move_is_played(caller, page)
    assets = page.all("script[src], link[rel=stylesheet]")
    assert {asset.name for asset in assets} == {"script", "link"}
    for asset in assets:
        path = asset.get("src") or asset["href"]
        with caller.open(path, headers={"Accept-Encoding": "gzip"}) as response:
            assert "immutable" in response.headers["Cache-Control"]
            assert response.headers["Content-Encoding"] == "gzip"
    assert (set(installed.rglob("*")), list(site.home.iterdir())) == (files, [])


def test_runserver_needs_no_other_step(site):
    site.command = [sys.executable, str(ROOT / "manage.py")]
    site.start("runserver", "--noreload", str(free_port()))
    caller, page = new_game(site)
    assert_a_move_is_played(caller, page)
    with caller.open("/static/css/base.css") as response:
        assert response.status == 200
    assert "DEBUG = True" in caller.get("/nowhere").html


def test_serve_never_shows_djangos_debug_pages(running):
    assert Caller(running).get("/nowhere").text("h1") == "No such page"


def test_a_site_whose_database_goes_while_it_serves_saves_nothing_until_that_is_back(new_site):
    site = new_site("sqlite")
    site.start("--workers", "1", "--bind", "127.0.0.1:0")
    caller, page = new_game(site)
    database, aside = site.data / "gin.sqlite3", site.folder / "aside"
    database.rename(aside)
    assert (caller.get("/healthz").status, caller.move(page).status) == (503, 503)
    assert not database.exists()
    shutil.copy(aside, database)
    assert caller.get("/healthz").status == 503
    aside.replace(database)
    assert caller.get("/healthz").status == 200
    assert_a_move_is_played(caller, page)
    assert f"{site.data} has been deleted or replaced" in site.kill()


WITH_WATCHED_BACKGROUND_JOBS = """
import os, pathlib, sys, types, django
os.environ["DJANGO_SETTINGS_MODULE"] = "gin_site.settings"
django.setup()
from gin_site.ops import backends, background
from gin_site.ops.management.commands import serve
wipe = lambda: pathlib.Path(f"counters-{os.getpid()}").touch()
background.limits.ALL = [types.SimpleNamespace(reset_if_new_hour=wipe)]
background.SLOW_JOB_INTERVAL_SECONDS = 1
background.sqlite_wal.truncate_wal_if_large = pathlib.Path("log").touch
backends.SQLite.erase_write_order = lambda self, since: pathlib.Path("traces").touch()
del sys.argv[0]
serve.Server("127.0.0.1:0", 2).run()
"""


@pytest.mark.usefixtures("local_commands")
def test_one_worker_does_the_background_work_unasked_and_another_takes_over(new_site):
    site = new_site("sqlite")
    LocalSite.of(site).run("migrate")
    LocalSite.of(site).run("backup")
    (site.data / "chores.json").unlink()
    (site.data / "static").mkdir()
    old = site.data / "backups" / "31-before-upgrade.zip"
    old.touch()
    os.utime(old, (0, time.time() - 31 * 86400))
    site.command = [sys.executable, "-c", WITH_WATCHED_BACKGROUND_JOBS, *site.command]
    site.start()
    wait_for(lambda: not old.exists() and (site.data / "chores.json").exists())
    (killed := site.data / "backups" / ".unfinished-killed").mkdir()
    wait_for(lambda: not killed.exists())
    assert [(site.folder / job).exists() for job in ("log", "traces")] == [True, True]
    [mark] = site.folder.glob("counters-*")
    mark.unlink()
    wait_for(mark.exists)
    os.kill(int(mark.name.removeprefix("counters-")), signal.SIGKILL)
    wait_for(lambda: len(list(site.folder.glob("counters-*"))) == 2)
    assert len(list(site.data.glob("backups/*-daily.zip"))) == 1
