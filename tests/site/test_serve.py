"""The real command, as real processes."""

import shutil
import socket
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest

from tests.helpers import ROOT
from tests.servers import Caller


def new_game(site):
    caller = Caller(site)
    return caller, caller.post("/new", caller.get("/"), target=500)


def test_an_answered_move_survives_kill_9(site):
    site.start()
    caller, page = new_game(site)
    for _ in range(3):
        page = caller.move(page)
    site.kill()
    site.start()
    reopened = caller.get("/")
    assert (reopened.turn, reopened.cards("#table")) == (page.turn, page.cards("#table"))
    assert not caller.move(page).notice


def test_of_many_copies_of_a_move_sent_at_once_one_is_played(site):
    site.start()
    caller, page = new_game(site)
    for _ in range(5):
        with ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(caller.move, [page] * 8))
        [played] = [answer for answer in answers if not answer.notice]
        assert {answer.turn for answer in answers} == {str(int(page.turn) + 1)}
        page = played


def test_feedback_reaches_the_command_and_leaves_no_line_in_the_log(site):
    site.start()
    caller, page = new_game(site)
    caller.post("/feedback", page, message="Thanks for the game")
    with pytest.raises(HTTPError, match="403") as refused:
        Caller(site).post("/feedback", page, message="With no cookie")
    refused.value.close()
    assert "| Thanks for the game" in site.run("feedback").stdout
    assert site.kill() == ""


def test_behind_a_tls_proxy_the_public_origin_is_trusted_and_cookies_are_secure(site):
    site.env["GIN_SITE_URL"] = "https://gin.example.com"
    site.start()
    caller, secret = Caller(site), "a" * 32
    headers = {"Origin": "https://gin.example.com", "Cookie": f"csrftoken={secret}"}
    headers |= {"X-Forwarded-Proto": "https", "HX-Request": "true"}
    with caller.open("/new", f"csrfmiddlewaretoken={secret}".encode(), headers) as response:
        cookies = response.headers.get_all("Set-Cookie")
    assert len(cookies) == 2
    assert all("Secure" in cookie and "HttpOnly" in cookie for cookie in cookies)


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

    files = set(installed.rglob("*"))
    site.env |= {"PYTHONPATH": installed, "PYTHONDONTWRITEBYTECODE": "1"}
    assert str(installed) in site.run("diffsettings").stdout.partition("STATICFILES_DIRS")[2]
    site.start("--bind", "127.0.0.1:0")
    caller, _ = new_game(site)
    page = caller.get("/")
    assert page.phase
    for asset in page.all("script[src], link[rel=stylesheet]"):
        path = asset.get("src") or asset["href"]
        with caller.open(path, headers={"Accept-Encoding": "gzip"}) as response:
            assert "immutable" in response.headers["Cache-Control"]
            assert response.headers["Content-Encoding"] == "gzip"
    assert (set(installed.rglob("*")), list(site.home.iterdir())) == (files, [])


def test_runserver_needs_no_other_step(site):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site.command = [sys.executable, str(ROOT / "manage.py")]
    site.start("runserver", "--noreload", str(port))
    caller, page = new_game(site)
    assert page.phase
    with caller.open("/static/css/base.css") as response:
        assert response.status == 200


@pytest.mark.parametrize(
    ("arguments", "env", "reason"),
    [
        (["serve", "--bind", "8000"], {}, "is not HOST:PORT"),
        (["serve", "--workers", "0"], {}, "1 or more"),
        ([], {"GIN_SITE_URL": "example"}, "GIN_SITE_URL is 'example'"),
        ([], {"GIN_DATA_DIR": "/dev/null/data"}, "Cannot write to the data folder"),
        (["feedback"], {}, "Set GIN_DATA_DIR"),
    ],
)
def test_a_wrong_start_is_explained_and_leaves_nothing_behind(site, arguments, env, reason):
    site.env |= env
    result = site.run(*arguments)
    assert result.returncode
    assert reason in result.stderr
    assert "Traceback" not in result.stderr
    assert not site.data.exists()
