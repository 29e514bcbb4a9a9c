"""A page for each well-known variant, made from the descriptions that the new-game form uses."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from game.engine.rules import ONE_HAND, PRESETS, Rules
from game.web.common.text import Text
from game.web.help import examples
from game.web.rules import house_rules, variants

_TARGET = 100

Pictures = Callable[[Rules], dict[str, object]]


@dataclass(frozen=True)
class VariantPage:
    name: Text
    summary: Text
    rules: Rules
    """What its button deals, and what its sentences and pictures are worked out from."""
    pictures: Pictures


def _named(key: str, target: int, pictures: Pictures) -> VariantPage:
    variant = next(each for each in variants.NAMED if each.key == key)
    rules = replace(PRESETS[key], target=target)
    return VariantPage(variant.name, variant.summary, rules, pictures)


_HOLLYWOOD = next(each for each in house_rules.HOUSE_RULES if each.name == "hollywood")

# Each key is the page's address, and names its template in templates/help/variants/.
PAGES = {
    "oklahoma": _named("oklahoma", ONE_HAND, examples.for_oklahoma),
    "straight": _named("straight", ONE_HAND, examples.for_straight),
    "hollywood": VariantPage(
        _HOLLYWOOD.label,
        _HOLLYWOOD.note,
        Rules(hollywood=True, target=_TARGET),
        examples.for_hollywood,
    ),
    "traditional": _named("traditional", _TARGET, examples.for_traditional),
}
