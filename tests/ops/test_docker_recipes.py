"""Checks the text of the manual's Docker instructions, without running Docker."""

import re

from tests.helpers import ROOT


def test_the_restore_recipe_stops_the_containers_and_starts_them_again():
    manual = (ROOT / "docs" / "hosting.md").read_text()
    [recipe] = re.findall(r"^\| restore \|.*", manual, re.MULTILINE)
    assert re.findall(r"`docker compose (\w+)", recipe) == ["stop", "run", "up"]
