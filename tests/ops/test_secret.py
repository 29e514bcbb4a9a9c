import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from tests.ops.conftest import BACKUP

LOSSES = {
    "is missing": lambda path: path.unlink(),
    "is empty": lambda path: path.write_text("\n"),
    "is damaged": lambda path: path.write_bytes(b"\xff"),
}


def test_racing_starts_agree_on_one_key_that_only_the_owner_can_read(new_site):
    site = new_site("sqlite")
    with ThreadPoolExecutor(2) as pool:
        starts = list(pool.map(site.run, ["migrate"] * 2))
    assert [(each.returncode, each.stderr) for each in starts] == [(0, "")] * 2
    key = site.data / "secret-key"
    assert len(key.read_text()) >= 50
    assert [path.stat().st_mode & 0o777 for path in (site.data, key)] == [0o700, 0o600]


@pytest.mark.parametrize("fault", LOSSES)
def test_every_command_refuses_a_lost_key_until_a_restore_brings_it_back(used_site, fault):
    path = used_site.data / "secret-key"
    key = path.read_text()
    LOSSES[fault](path)
    before = used_site.files()
    for command in (["migrate"], ["feedback"], ["backup", used_site.folder / "a.zip"]):
        with pytest.raises(ImproperlyConfigured, match=f"{path} {fault}.*gin-rummy restore"):
            used_site.run(*command)
    assert used_site.files() == before
    with pytest.raises(CommandError, match=f"{path} {fault}"):
        used_site.run("daily")

    used_site.run("restore", BACKUP)
    assert path.read_text() == key
    [kept] = used_site.data.glob("backups/*-replaced/gin.sqlite3")
    assert kept.read_bytes() == before[used_site.data / "gin.sqlite3"]


def test_serve_refuses_a_lost_key_and_the_way_out_that_it_names_works(used_site, new_site):
    (used_site.data / "secret-key").unlink()
    server = new_site("sqlite")
    server.env["GIN_DATA_DIR"] = used_site.data
    refusal = server.run("serve", "--bind", "127.0.0.1:0")
    assert (refusal.returncode, len(refusal.stderr.splitlines())) == (1, 1)
    subprocess.run(re.search("head -c .*", refusal.stderr)[0], shell=True, check=True)
    assert "Très bien" in used_site.run("feedback")
