"""The named games and ways of scoring. A player chooses one of each, and may change details."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext_lazy as _

from game.engine.rules import ONE_HAND, PRESETS, STANDARD, Rules, departures_of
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

    def applied_to(self, rules: Rules) -> Rules:
        return replace(rules, **self.changes)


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
}


@lru_cache
def key_of(rules: Rules) -> str:
    """The key in `NAMES` that a rule set goes by."""
    if rules.hollywood:
        return "hollywood"
    rules = replace(rules, target=ONE_HAND)
    if rules.upcard_sets_limit:
        rules = replace(rules, spades_double=False)
    return next((each.key for each in NAMED if PRESETS[each.key] == rules), "house")


def name_of(rules: Rules) -> Text:
    """A short name for a rule set. It is empty for the standard rules."""
    key = key_of(rules)
    return "" if key == "standard" else NAMES[key]


def fields_for(rules: Rules) -> dict[str, Any]:
    """The shortest answer to the house-rules form that gives these rules."""

    def fields_from(game: Variant, scoring: Variant) -> dict[str, Any]:
        named = game.applied_to(scoring.applied_to(replace(STANDARD, target=rules.target)))
        differing = departures_of(rules).keys() | departures_of(named).keys()
        details = {
            name: getattr(rules, name)
            for name in sorted(differing)
            if getattr(rules, name) != getattr(named, name)
        }
        return {"game": game.key, "scoring": scoring.key, **details}

    # A detail cannot switch the game's own rule off.
    games = [game for game in GAMES if game.applied_to(rules) == rules]
    return min((fields_from(game, each) for game in games[::-1] for each in SCORINGS), key=len)
