"""The named games and ways of scoring. A player chooses one of each, and may change details."""

from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext_lazy as _

from game.engine.rules import PRESETS, STANDARD, Rules, departures_of
from game.web.common.text import Text


@dataclass(frozen=True)
class Variant:
    key: str
    """Its name in `PRESETS`, and in the form."""
    name: Text
    summary: Text

    @property
    def changes(self) -> dict[str, Any]:
        return departures_of(PRESETS[self.key])


GAMES = (
    Variant("standard", _("Standard gin"), _("Knock with 10 or less")),
    Variant(
        "oklahoma", _("Oklahoma"), _("The first upcard sets the knock limit; an ace means gin only")
    ),
    Variant("straight", _("Straight gin"), _("No knocking: only gin ends a hand")),
)
SCORINGS = (
    Variant("standard", _("Points only"), _("25 for gin or an undercut, and no other bonus")),
    Variant(
        "traditional",
        _("Traditional"),
        _("A game to a target adds 25 a hand won and 100 for the game, or 200 for a shutout"),
    ),
    Variant(
        "old",
        _("Old scoring"),
        _("As traditional, with 20 a hand won, 20 for gin and 10 for an undercut"),
    ),
)
NAMED = (*GAMES, *SCORINGS[1:])
NAMES: dict[str, Text] = {
    **{each.key: each.name for each in NAMED},
    "hollywood": _("Hollywood"),
    "house": _("House rules"),
    "eleven_card": _("Eleven-card deal"),
}
_WITH_SCORING = {
    "traditional": _("%(game)s, traditional scoring"),
    "old": _("%(game)s, old scoring"),
}


@lru_cache
def _named_parts(rules: Rules) -> tuple[str, str]:
    """The keys of a rule set's game and of its scoring, unless a detail makes it "house"."""
    if rules.hollywood:
        return "hollywood", "standard"
    if rules.upcard_sets_limit:
        rules = replace(rules, spades_double=False)
    fields = form_data(rules)
    game, scoring = fields.pop("rules"), fields.pop("scoring")
    if game == "standard" and fields.pop("eleven_card_deal", False):
        game = "eleven_card"
    return ("house", "standard") if fields else (game, scoring)


def key_of(rules: Rules) -> str:
    """The one key in `NAMES` that a rule set is counted under."""
    keys = [key for key in _named_parts(rules) if key != "standard"] or ["standard"]
    return keys[0] if len(keys) == 1 else "house"


def name_of(rules: Rules) -> Text:
    """A short name for a rule set. It is empty for the standard rules."""
    game, scoring = _named_parts(rules)
    if game == "standard":
        return "" if scoring == "standard" else NAMES[scoring]
    return NAMES[game] if scoring == "standard" else _WITH_SCORING[scoring] % {"game": NAMES[game]}


def form_data(rules: Rules) -> dict[str, Any]:
    """The shortest answer to the house-rules form that gives these rules."""
    wanted, standard = asdict(rules), asdict(STANDARD)
    del wanted["target"]
    if not rules.big_gin:
        del wanted["big_gin_bonus"]

    def fields_from(game: Variant, scoring: Variant) -> dict[str, Any]:
        named = standard | scoring.changes | game.changes
        details = {name: value for name, value in wanted.items() if value != named[name]}
        return {"rules": game.key, "scoring": scoring.key, **details}

    # A detail cannot switch the game's own rule off.
    games = [game for game in GAMES if game.changes.items() <= wanted.items()]
    return min((fields_from(game, each) for game in games[::-1] for each in SCORINGS), key=len)
