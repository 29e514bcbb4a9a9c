"""House rules in words."""

from dataclasses import asdict, replace
from functools import lru_cache
from typing import NamedTuple

from game.engine.rules import ONE_HAND, PRESETS, STANDARD, Rules


class Preset(NamedTuple):
    key: str
    name: str
    summary: str


PRESET_TEXTS = (
    Preset("standard", "Standard", "Knock at 10 or less; 25 for gin or an undercut"),
    Preset("oklahoma", "Oklahoma", "The first upcard sets the knock limit; an ace means gin only"),
    Preset("straight", "Straight gin", "No knocking: only gin ends a hand"),
    Preset(
        "traditional",
        "Traditional",
        "A game to a target adds 25 a hand won and 100 for the game, or 200 for a shutout",
    ),
    Preset(
        "old",
        "Old scoring",
        "As traditional, with 20 a hand won, 20 for gin and 10 for an undercut",
    ),
)
_NAMES = {PRESETS[preset.key]: preset.name for preset in PRESET_TEXTS}


@lru_cache
def name_of(rules: Rules) -> str:
    """Empty for the standard rules."""
    rules = replace(rules, target=ONE_HAND)
    if rules == STANDARD:
        return ""
    if rules.upcard_sets_limit:
        rules = replace(rules, spades_double=False)
    return _NAMES.get(rules, "House rules")


def as_choices(rules: Rules) -> dict[str, object]:
    """The fields of the new-game form that give these rules: a preset, and changes to it."""
    values = asdict(rules)

    def changes_to(key: str) -> dict[str, object]:
        preset = asdict(replace(PRESETS[key], target=rules.target))
        return {name: value for name, value in values.items() if value != preset[name]}

    # The form cannot change the closing bonuses or switch a rule off.
    possible = [
        key
        for key, preset in PRESETS.items()
        if preset.hand_bonus == rules.hand_bonus
        and preset.upcard_sets_limit <= rules.upcard_sets_limit
    ]
    key = min(possible or ["standard"], key=lambda each: len(changes_to(each)))
    return {"rules": key, **changes_to(key)}


def departures(rules: Rules) -> list[str]:
    """A sentence for each way in which these rules are not the standard ones."""
    limit = rules.knock_limit
    sentences = [
        (not limit, "There is no knocking: only gin ends a hand."),
        (
            0 < limit != STANDARD.knock_limit and not rules.upcard_sets_limit,
            f"A knock needs {limit} or less.",
        ),
        (
            limit and rules.upcard_sets_limit,
            f"The first upcard's value sets the knock limit, up to {limit}; an ace means gin only.",
        ),
        (rules.spades_double, "A spade as the first upcard doubles the hand's score."),
        (rules.gin_bonus != STANDARD.gin_bonus, f"The gin bonus is {rules.gin_bonus}."),
        (
            rules.undercut_bonus != STANDARD.undercut_bonus,
            f"The undercut bonus is {rules.undercut_bonus}.",
        ),
        (rules.big_gin, f"Big gin, with all eleven cards melded, earns {rules.big_gin_bonus}."),
        (
            rules.hand_bonus,
            f"At the end of a game to a target, each hand won adds {rules.hand_bonus} and the "
            f"winner adds {rules.game_bonus}, or {2 * rules.game_bonus} if the loser won no hand.",
        ),
    ]
    return [sentence for applies, sentence in sentences if applies]
