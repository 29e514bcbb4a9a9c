"""The fitted weights, and the file that holds them. `game.lab.fitting` writes it."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.opponent.principles.situation import Situation

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Weights(NamedTuple):
    playing: dict[str, dict[str, list[float]]]
    """By principle and measure, a weight for each of the three aims in `aims`."""
    knocking: dict[str, dict[str, float]]
    undercut: dict[str, float]


def aims(situation: Situation) -> tuple[float, float, float]:
    """How far the aim is to score points, to win this hand by any margin, and to make gin."""
    rest = 1 - situation.gin_only
    return rest * (1 - situation.urgency), rest * situation.urgency, situation.gin_only


@cache
def fitted() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_text()))
