import subprocess

from tests.programs import program
from tests.proxies import DEPLOY
from tests.servers import COMMAND


def test_systemd_accepts_the_units_and_finds_them_well_confined(tmp_path):
    for unit in (*DEPLOY.glob("*.service"), *DEPLOY.glob("*.timer")):
        text = unit.read_text().replace("/opt/gin-rummy/bin/gin-rummy", *COMMAND)
        (tmp_path / unit.name).write_text(text)

    def analyze(*arguments):
        command = [program("systemd-analyze"), *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    units = list(tmp_path.iterdir())
    assert len(units) == 3
    verdict = analyze("verify", "--recursive-errors=no", *units)
    assert (verdict.returncode, "gin-rummy" in verdict.stderr) == (0, False), verdict.stderr
    # systemd scores a service's exposure from 0 (fully confined) to 100.
    services = tmp_path.glob("*.service")
    assert analyze("security", "--offline=true", "--threshold=20", *services).returncode == 0
