"""The named games and scoring systems. A player chooses one of each, and may add house rules."""

from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext_lazy as _

from game.engine.rules import PRESETS, STANDARD, Rules, departures_of
from game.web.common.text import Text


@dataclass(frozen=True)
class Variant:
    """A named game, such as Oklahoma, or a named scoring system."""

    key: str
    """The key of its rules in `PRESETS`, which is also its value in the form."""
    name: Text
    summary: Text

    @property
    def changes(self) -> dict[str, Any]:
        """The fields of `Rules` in which the variant differs from the standard game."""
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
# Both tuples have the key "standard". The scoring's is skipped, so here it means the standard game.
VARIANTS = {variant.key: variant for variant in (*GAMES, *SCORINGS[1:])}
# The names of the variants, and of three more kinds of rule set that are chosen through extras.
NAMES: dict[str, Text] = {
    **{key: variant.name for key, variant in VARIANTS.items()},
    "hollywood": _("Hollywood"),
    "house": _("House rules"),
    "eleven_card": _("Eleven-card deal"),
}
_WITH_SCORING = {
    "traditional": _("%(game)s, traditional scoring"),
    "old": _("%(game)s, old scoring"),
}


@lru_cache
def _game_and_scoring(rules: Rules) -> tuple[str, str]:
    """Return the keys in `NAMES` of a rule set's game and scoring. An unnamed game is "house"."""
    if rules.hollywood:
        return "hollywood", "standard"
    if rules.upcard_sets_limit:  # Oklahoma keeps its name when spades score double.
        rules = replace(rules, spades_double=False)
    fields = form_data(rules)
    game, scoring = fields.pop("rules"), fields.pop("scoring")
    if game == "standard" and fields.pop("eleven_card_deal", False):
        game = "eleven_card"
    return ("house", "standard") if fields else (game, scoring)


def key_of(rules: Rules) -> str:
    """Return the one key in `NAMES` under which the site's statistics count a rule set."""
    keys = [key for key in _game_and_scoring(rules) if key != "standard"] or ["standard"]
    return keys[0] if len(keys) == 1 else "house"


def name_of(rules: Rules) -> Text:
    """Return a short name for a rule set, or "" for the standard rules."""
    game, scoring = _game_and_scoring(rules)
    if scoring == "standard":
        return "" if game == "standard" else NAMES[game]
    return NAMES[scoring] if game == "standard" else _WITH_SCORING[scoring] % {"game": NAMES[game]}


def form_data(rules: Rules) -> dict[str, Any]:
    """Return the data for a `RulesForm` that gives these rules with the fewest fields."""
    wanted, standard = asdict(rules), asdict(STANDARD)
    del wanted["target"]
    if not rules.big_gin:
        del wanted["big_gin_bonus"]

    def data_for(game: Variant, scoring: Variant) -> dict[str, Any]:
        preset = standard | scoring.changes | game.changes
        extras = {name: value for name, value in wanted.items() if value != preset[name]}
        return {"rules": game.key, "scoring": scoring.key, **extras}

    # An unticked box cannot undo a game's rule, such as Oklahoma's limit, so keep only the games
    # whose rules are all wanted. Reversing them lets a named game win a tie with the standard one.
    games = [game for game in GAMES if game.changes.items() <= wanted.items()]
    return min((data_for(game, scoring) for game in games[::-1] for scoring in SCORINGS), key=len)
