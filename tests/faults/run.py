"""Fault injection against a real server. It is too slow for `make test`, so run `make faults`."""

import asyncio
import os
import shutil
import signal
import ssl
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Barrier, Event
from types import SimpleNamespace
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, build_opener

import pytest

from tests.crowd import Player
from tests.programs import free_port
from tests.proxies import caddy, running
from tests.servers import Caller, wait_for

KILLS, RESTARTS = 40, 5


@pytest.fixture
def site(new_site):
    site = new_site("sqlite")
    site.env["GIN_PROXY"] = "127.0.0.1"
    return site


def messages_in(site):
    with site.sqlite() as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [text for (text,) in database.execute("SELECT text FROM feedback_message")]


def test_no_answered_move_or_message_is_lost_to_random_kills(site):
    rng, serve = Random(1), ("serve", "--bind", f"127.0.0.1:{free_port()}")
    site.start(*serve)
    answered, counts, is_over = [], {"moves": 0, "cut off": 0}, asyncio.Event()

    async def find_the_game_again(player):
        turn, hand = int(player.turn), player.hand
        while True:
            with suppress(OSError, EOFError):
                await player.look()
                break
            await asyncio.sleep(0.1)
        # The interrupted move may or may not have been saved, but every earlier move must be.
        if turn:
            assert int(player.turn) == turn + 1 or (int(player.turn), player.hand) == (turn, hand)

    async def keep_playing(player):
        while not is_over.is_set():
            try:
                await player.play()
                counts["moves"] += 1
                if rng.random() < 0.1:
                    text = f"After turn {player.turn}"
                    assert "Thank you" in await player.send("POST", "/feedback", message=text)
                    answered.append(text)
            except (OSError, EOFError):
                counts["cut off"] += 1
                await find_the_game_again(player)

    async def keep_killing():
        for kill in range(1, KILLS + 1):
            await asyncio.sleep(rng.uniform(0.05, 0.5))
            # Wait for progress, so that each kill interrupts play even on a busy machine.
            async with asyncio.timeout(60):
                while len(answered) < kill:
                    await asyncio.sleep(0.02)
            pids = site.pids()
            victim = rng.choice(pids)
            with suppress(ProcessLookupError):
                os.kill(victim, signal.SIGKILL)
            if victim == pids[0]:  # If the master died, kill the workers and restart, like systemd.
                await asyncio.to_thread(site.kill)
                await asyncio.to_thread(site.start, *serve)
        is_over.set()

    async def everything():
        await asyncio.gather(
            keep_killing(), *(keep_playing(Player(site.url, n)) for n in range(12))
        )

    asyncio.run(everything())
    print(f"{KILLS} kills: {counts}, {len(answered)} messages")
    assert set(answered) <= set(messages_in(site))
    assert min(len(answered), *counts.values()) >= KILLS


def test_restarts_behind_caddy_refuse_few_moves_and_lose_none(site):
    serve, statuses, is_over = ("serve", "--bind", f"127.0.0.1:{free_port()}"), Counter(), Event()
    unverified = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unverified.check_hostname, unverified.verify_mode = False, ssl.CERT_NONE

    def keep_playing(url):
        caller = Caller(SimpleNamespace(url=url))
        cookies = HTTPCookieProcessor(caller.cookies)
        caller.opener = build_opener(ProxyHandler({}), cookies, HTTPSHandler(context=unverified))
        caller.opener.addheaders = [("Origin", url)]
        page = caller.new_game()
        started.wait()
        while not is_over.is_set():
            answer = caller.new_game() if page.phase == "game-over" else caller.move(page)
            statuses[answer.status] += 1
            if answer.status == 200:
                assert (int(answer.turn), answer.notice) == (int(page.turn) + 1, "")
                page = answer

    started = Barrier(7, timeout=60)
    with running(caddy, site.folder, site.start(*serve)) as url, ThreadPoolExecutor(6) as pool:
        players = [pool.submit(keep_playing, url) for _ in range(6)]
        try:
            started.wait()
            for restart in range(1, RESTARTS + 1):
                wait_for(lambda moves=30 * restart: statuses[200] >= moves)
                site.process.terminate()
                assert site.process.wait(30) == 0
                site.kill()
                site.start(*serve)
        finally:
            is_over.set()
    for player in players:
        player.result()
    print(f"{RESTARTS} restarts: {dict(statuses)}")
    assert set(statuses) <= {200, 503}
    assert statuses[503] <= len(players) * RESTARTS


def assert_refused_plainly(caller, page):
    refusal = caller.move(page)
    assert (refusal.status, refusal.text("h1")) == (503, "One moment")
    form = caller.post("/feedback", page, message="My words")
    assert (form.status, form.text("textarea")) == (503, "My words")


def assert_goes_on(site, caller, page):
    assert caller.get("/").cards("#table") == page.cards("#table")
    assert int(caller.move(page).turn) == int(page.turn) + 1
    assert caller.post("/feedback", page, message="My words").text("h1") == "Thank you"
    assert messages_in(site) == ["My words"]


def test_a_locked_database(site):
    site.start()
    caller = Caller(site)
    page = caller.new_game()
    with site.sqlite() as database:
        database.execute("BEGIN EXCLUSIVE")
        assert caller.get("/").turn == page.turn
        assert_refused_plainly(caller, page)
    assert_goes_on(site, caller, page)


@pytest.fixture
def small_disk(site):
    site.data.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", site.data]).returncode:
        pytest.skip("Mounting a small disk needs root on Linux.")
    yield
    site.kill()
    subprocess.run(["umount", site.data], check=True)


@pytest.mark.usefixtures("small_disk")
def test_a_full_disk(site):
    site.start()
    caller, ballast = Caller(site), site.data / "ballast"
    page = caller.new_game()
    with pytest.raises(OSError, match="No space"):
        ballast.write_bytes(bytes(9_000_000))

    assert_refused_plainly(caller, page)
    assert Caller(site).new_game().status == 503
    assert caller.get("/").turn == page.turn
    backup = site.run("backup", site.data / "site.zip")
    assert (backup.returncode, "No space left" in backup.stderr) == (1, True), backup.stderr
    assert not [*site.data.glob("site.zip"), *site.data.glob(".unfinished*")]
    assert site.run("daily").returncode == 1
    assert "No space left" in site.run("stats").stderr
    ballast.unlink()
    assert_goes_on(site, caller, page)


@pytest.mark.usefixtures("small_disk")
def test_commands_on_a_nearly_full_disk_say_so_and_leave_nothing_half_written(site):
    file, ballast = site.folder / "site.zip", site.data / "ballast"
    site.run("migrate")
    site.run("backup", file)
    with site.sqlite() as database:
        text = Random(1).randbytes(100_000).hex()
        database.execute("INSERT INTO feedback_message VALUES (1, ?, '2020-01-01', 0)", [text])
    for kilobytes in (0, 16, 64, 200, 400):
        ballast.write_bytes(b"")
        ballast.write_bytes(bytes(shutil.disk_usage(site.data).free - kilobytes * 1024))
        for command in (["backup", site.data / "site.zip"], ["restore", file]):
            result = site.run(*command)
            if kilobytes < 400 or command[0] == "restore":
                [reason] = result.stderr.splitlines()
                assert "No space left" in reason or "is full" in reason
            (site.data / "site.zip").unlink(missing_ok=True)
            assert not [*site.data.glob("backups/*"), *site.data.glob(".unfinished*")]
    ballast.unlink()
    assert messages_in(site) == [text]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE game_hand SET deck = substr(deck, 9) WHERE id = 1",
        "UPDATE game_hand SET moves = x'00ff' WHERE id = 1",
        "UPDATE game_hand SET moves = CAST(x'ff' AS text) WHERE id = 1",
        "UPDATE game_hand SET visitor_score = 'lots' WHERE id = 1",
        "UPDATE game_game SET rules = '7' WHERE id = 1",
        "UPDATE game_game SET level = 'cruel' WHERE id = 1",
        "UPDATE game_game SET day = 'soon' WHERE id = 1",
        "DELETE FROM game_hand WHERE id = 1",
        "DELETE FROM game_game WHERE id = 1",
    ],
)
def test_a_corrupt_game(site, damage):
    site.start()
    unlucky, bystander = Caller(site), Caller(site)
    unlucky.new_game()
    page = bystander.new_game()
    with site.sqlite() as database:
        database.execute(damage)

    for path in ("/", "/hint", "/deal", "/record", "/record/download", "/record/skill", "/"):
        assert unlucky.get(path).status == 200, path
    assert unlucky.move(unlucky.new_game()).phase
    assert_goes_on(site, bystander, page)
    assert site.run("daily").returncode == 0
