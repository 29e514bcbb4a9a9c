"""The showdown after a knock: lay-offs, and who scores what."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from game.engine.cards import Cards
from game.engine.melds import Arrangement, arrange, deadwood, extensions
from game.engine.rules import HAND_SIZE, STANDARD, Rules


class Outcome(StrEnum):
    GIN = "gin"
    KNOCK = "knock"
    UNDERCUT = "undercut"
    DEAD = "dead"


@dataclass(frozen=True, slots=True)
class Settlement:
    outcome: Outcome
    points: int
    """To the knocker; negative when undercut."""
    knocker: Arrangement
    defender: Arrangement
    """The cards that the defender keeps."""
    layoffs: tuple[Cards, ...]
    """What each of the knocker's melds takes, in their order."""

    @property
    def knocker_deadwood(self) -> int:
        return self.knocker.deadwood

    @property
    def defender_deadwood(self) -> int:
        return self.defender.deadwood


def settle(knocker: Cards, defender: Cards, rules: Rules = STANDARD) -> Settlement:
    """Score a knock, giving the defender the best of all arrangements and lay-offs together."""
    _check_showdown(knocker, defender, rules)
    laid_down = arrange(knocker)
    is_gin = not laid_down.loose
    layoffs = _best_layoffs(laid_down, Cards() if is_gin else defender)
    kept = arrange(defender - Cards.of(layoffs))

    lead = kept.deadwood - laid_down.deadwood
    if is_gin:
        outcome, points = Outcome.GIN, lead + rules.gin_bonus
    elif lead > 0:
        outcome, points = Outcome.KNOCK, lead
    else:
        outcome, points = Outcome.UNDERCUT, lead - rules.undercut_bonus
    return Settlement(outcome, points, laid_down, kept, layoffs)


def _check_showdown(knocker: Cards, defender: Cards, rules: Rules) -> None:
    for role, hand in (("knocker", knocker), ("defender", defender)):
        if len(hand) != HAND_SIZE:
            raise ValueError(f"The {role} needs {HAND_SIZE} cards, not {len(hand)}.")
    if shared := knocker & defender:
        raise ValueError(f"The {min(shared).name} is in both hands.")
    if (points := deadwood(knocker)) > rules.knock_limit:
        raise ValueError(
            f"The knocker has {points} deadwood, and a knock needs {rules.knock_limit} or less."
        )


def _best_layoffs(laid_down: Arrangement, defender: Cards) -> tuple[Cards, ...]:
    def cost(layoffs: tuple[Cards, ...]) -> tuple[int, int]:
        # Of equal results, the fewest lay-offs: no meld is broken up for nothing.
        laid_off = Cards.of(layoffs)
        return deadwood(defender - laid_off), len(laid_off)

    ways = product(*(_layoffs_on(meld, defender) for meld in laid_down.melds))
    return min((way for way in ways if sum(map(len, way)) == len(Cards.of(way))), key=cost)


def _layoffs_on(meld: Cards, defender: Cards) -> Iterator[Cards]:
    """Every group of the defender's cards that this meld can take, chains and none included."""
    groups = {Cards()}
    while groups:
        yield from sorted(groups, key=lambda group: group.mask)
        groups = {group | card for group in groups for card in extensions(meld | group) & defender}
