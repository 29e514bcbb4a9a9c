"""Saves a sample site as NAME.zip, with a game in each phase and what each visitor saw.

Later releases are tested against it. Run this once for each release that changes what is stored:
`python -m tests.releases.make NAME`.
"""

import json
import sys
import zipfile
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from tests.servers import Caller, Site

GAMES = {
    "offer": {"level": "gentle", "rules": "straight"},
    "draw": {
        "level": "expert",
        "rules": "oklahoma",
        "spades_double": "on",
        "big_gin": "on",
        "big_gin_bonus": 50,
    },
    "discard": {"target": 0, "level": "sharp", "fiftieth_card": "on", "eleven_card_deal": "on"},
    "hand-over": {"hollywood": "on", "next_dealer": "loser"},
    "game-over": {"target": 50, "rules": "traditional"},
}


def seen_on(page):
    score = page.one("#score")
    return {
        "phase": page.phase,
        "turn": page.turn,
        "cards": {place: sorted(page.cards(place)) for place in ("#hand", "#discard", "#opponent")},
        "score": [score["data-you"], score["data-computer"]],
    }


def play_until(site, phase, fields):
    caller = Caller(site)
    page = caller.new_game(**fields)
    while page.phase != phase:
        page = caller.new_game(**fields) if page.phase == "game-over" else caller.move(page)
    caller.get("/hint")
    caller.post("/learn/first-hand/finish", page)
    code = caller.post("/record/code", page, replaces="").text("#new-code")
    return {"session": caller.session, "code": code, "saw": seen_on(page)}


def solve_a_mistake(site, visitor):
    """Solve one of the visitor's own mistakes as a puzzle, after backdating the hands by a day.

    An answer sent by GET is not recorded, so every move is tried that way before the right one is
    posted.
    """
    with site.sqlite() as database:
        database.execute("UPDATE game_hand SET last_seen = date('now', '-1 day')")
    caller = Caller.returning(site, visitor["session"])
    page = caller.get("/puzzles/ten/mixed")
    for _ in range(10):
        address = page.one("#question")["action"]
        cards = [box["value"] for box in page.all("[name=card]")] or [""]
        for button, card in product(page.all("[name=action]"), cards):
            move = {"action": button["value"], "card": card}
            if (answered := caller.get(f"{address}&{urlencode(move)}")).one("#next"):
                break
        if answered.one("#own"):
            return caller.post(address, page, **move)
        page = caller.get(answered.one("#next")["href"])
    raise AssertionError("No mistake came back.")


def revoke_after_a_backup(site):
    """Make a backup. Then one visitor deletes a record, and another signs out other devices."""
    leaving, staying = Caller(site), Caller(site)
    old = [
        each.post("/record/code", each.new_game(), replaces="").text("#new-code")
        for each in (leaving, staying)
    ]
    site.run("backup", site.data / "before-revoking")
    leaving.post("/record/delete", leaving.get("/"))
    page = staying.get("/record/code")
    page = staying.post(
        "/record/code", page, replaces=page.one("[name=replaces]")["value"], alone="on"
    )
    return {"old": old, "new": page.text("#new-code")}


def keep(site, name, games):
    site.start()
    visitors = [play_until(site, phase, fields) for phase, fields in games.items()]
    solve_a_mistake(site, visitors[-1])
    codes, caller = revoke_after_a_backup(site), Caller(site)
    caller.post("/feedback", caller.get("/"), message="Très bien ♥")
    pad = caller.post("/score/pad", caller.get("/"), do="start", first="Ü", second="B", target=100)
    seen = pad.one("[name=seen]")["value"]
    caller.post("/score/pad", pad, line=1, seen=seen, winner=0, outcome="gin", points=37)
    cookie = next(each.value for each in caller.cookies if each.name == "pad")
    site.run("note", "Sí ♠")
    site.kill()
    with site.sqlite() as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    path = Path(__file__).with_name(f"{name}.zip")
    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as archive:
        notes = [path.relative_to(site.data) for path in site.data.glob("revocations/*")]
        for file in ("gin.sqlite3", "secret-key", "before-revoking", *notes):
            archive.write(site.data / file, file)
        archive.writestr("visitors.json", json.dumps(visitors, indent=1))
        archive.writestr("codes.json", json.dumps(codes, indent=1))
        archive.writestr("pad-cookie", cookie)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        site = Site(folder)
        try:
            keep(site, sys.argv[1], GAMES)
        finally:
            site.kill()
