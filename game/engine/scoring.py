"""The showdown after a knock: lay-offs, and who scores what."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from game.engine.cards import Card, Cards
from game.engine.melds import (
    Arrangement,
    arrange,
    cheapest_arrangements,
    deadwood,
    extensions,
    is_meld,
)
from game.engine.refusals import Reason, Refusal, RefusedError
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
    """The knocker's points, which are negative for an undercut."""
    knocker: Arrangement
    defender: Arrangement
    """The cards that the defender still holds after laying off."""
    layoffs: tuple[Cards, ...]
    """The cards laid off on each of the knocker's melds, in the order of the melds."""
    bonus: int
    multiplier: int

    @property
    def is_big_gin(self) -> bool:
        return len(Cards.of(self.knocker.melds)) > HAND_SIZE

    @property
    def knocker_deadwood(self) -> int:
        return self.knocker.deadwood

    @property
    def defender_deadwood(self) -> int:
        return self.defender.deadwood


def settle(
    knocker: Cards, defender: Cards, rules: Rules = STANDARD, upcard: Card | None = None
) -> Settlement:
    """Score a knock. The defender gets the melds and lay-offs that leave the least deadwood.

    `upcard` is the card turned up at the deal, which some house rules depend on.
    """
    _check_showdown(knocker, defender, rules)
    return _score(arrange(knocker), defender, rules, upcard)


def settlements(
    knocker: Cards,
    defender: Cards,
    rules: Rules = STANDARD,
    upcard: Card | None = None,
    melds: tuple[Cards, ...] = (),
) -> list[Settlement]:
    """Return one settlement for each score that a knock could have, given the melds laid down.

    The knocker's other cards may have several cheapest arrangements that score differently. With
    no `melds`, the first result is the one that `settle` gives.
    """
    _check_showdown(knocker, defender, rules)
    rest = knocker
    for meld in melds:
        if meld - rest or not is_meld(meld):
            raise RefusedError(Refusal(Reason.NOT_A_MELD))
        rest -= meld
    by_points: dict[int, Settlement] = {}
    for way in cheapest_arrangements(rest):
        settlement = _score(Arrangement((*melds, *way.melds), way.loose), defender, rules, upcard)
        by_points.setdefault(settlement.points, settlement)
    return list(by_points.values())


def _score(
    laid_down: Arrangement, defender: Cards, rules: Rules, upcard: Card | None
) -> Settlement:
    is_big_gin = len(Cards.of(laid_down.melds) | laid_down.loose) > HAND_SIZE
    if is_big_gin and laid_down.loose:
        raise RefusedError(Refusal(Reason.KNOCKER_NOT_BIG_GIN))
    if (left := laid_down.deadwood) > (limit := rules.limit_with(upcard)):
        reason = Reason.KNOCKER_OVER_THE_LIMIT if limit else Reason.KNOCKER_NOT_GIN
        raise RefusedError(Refusal(reason, number=left, limit=limit))
    is_gin = not laid_down.loose
    layoffs = _best_layoffs(laid_down, Cards() if is_gin else defender)
    kept = arrange(defender - Cards.of(layoffs))

    lead = kept.deadwood - laid_down.deadwood
    if is_gin:
        outcome, bonus = Outcome.GIN, rules.big_gin_earns if is_big_gin else rules.gin_bonus
    elif lead > 0:
        outcome, bonus = Outcome.KNOCK, 0
    else:
        outcome, bonus = Outcome.UNDERCUT, rules.undercut_bonus
    multiplier = rules.multiplier_with(upcard)
    points = multiplier * (lead - bonus if outcome is Outcome.UNDERCUT else lead + bonus)
    return Settlement(outcome, points, laid_down, kept, layoffs, bonus, multiplier)


def _check_showdown(knocker: Cards, defender: Cards, rules: Rules) -> None:
    if not HAND_SIZE <= len(knocker) <= HAND_SIZE + rules.big_gin:
        raise RefusedError(Refusal(Reason.KNOCKER_SIZE, number=len(knocker)))
    if len(defender) != HAND_SIZE:
        raise RefusedError(Refusal(Reason.DEFENDER_SIZE, number=len(defender)))
    if shared := knocker & defender:
        raise RefusedError(Refusal(Reason.IN_BOTH_HANDS, min(shared)))


def _best_layoffs(laid_down: Arrangement, defender: Cards) -> tuple[Cards, ...]:
    def cost(layoffs: tuple[Cards, ...]) -> tuple[int, int]:
        # A tie goes to the fewest lay-offs, so that no meld is broken up for nothing.
        laid_off = Cards.of(layoffs)
        return deadwood(defender - laid_off), len(laid_off)

    ways = product(*(_layoffs_on(meld, defender) for meld in laid_down.melds))
    # A card may fit two melds, but can be laid off on only one.
    return min((way for way in ways if sum(map(len, way)) == len(Cards.of(way))), key=cost)


def _layoffs_on(meld: Cards, defender: Cards) -> Iterator[Cards]:
    """Yield every group of cards that can be laid off together on a meld, the empty one first."""
    groups = {Cards()}
    while groups:
        yield from sorted(groups, key=lambda group: group.mask)
        groups = {group | card for group in groups for card in extensions(meld | group) & defender}
