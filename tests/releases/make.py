"""Plays a game into each phase and keeps the site, as NAME.zip, with what its visitors saw.

Run it once for each release that changes what is stored: python -m tests.releases.make NAME
"""

import json
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.servers import Caller, Site

GAMES = {
    "offer": {"level": "gentle", "rules": "straight"},
    "draw": {"level": "expert", "rules": "oklahoma", "spades_double": "on", "big_gin": "on"},
    "discard": {"target": 0},
    "hand-over": {},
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
    code = caller.post("/record/code", page, replaces="").text("#new-code")
    return {"session": caller.session, "code": code, "saw": seen_on(page)}


def keep(site, name, games):
    site.start()
    visitors = [play_until(site, phase, fields) for phase, fields in games.items()]
    caller = Caller(site)
    caller.post("/feedback", caller.get("/"), message="Très bien ♥")
    site.kill()
    with site.sqlite() as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    path = Path(__file__).with_name(f"{name}.zip")
    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as archive:
        for file in ("gin.sqlite3", "secret-key"):
            archive.write(site.data / file, file)
        archive.writestr("visitors.json", json.dumps(visitors, indent=1))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        keep(Site(folder), sys.argv[1], GAMES)
