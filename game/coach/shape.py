"""Describes a hand as a teacher would: by its combinations, and by its best way to a knock.

A combination is two cards that a third would turn into a meld. The cards that would complete it are
its outs. It is live while any of its outs is unseen, and dead otherwise. A loose card is one that
is in no meld.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from game.engine.cards import Card, Cards
from game.engine.melds import Arrangement, completions, is_meld, solve


class CombinationKind(Enum):
    PAIR = auto()
    OPEN_RUN = auto()
    """Two consecutive cards of one suit, which an unseen card at either end would make a run."""
    ONE_ENDED_RUN = auto()
    INSIDE_RUN = auto()
    TRIANGLE = auto()
    """Three cards, such as 7S 7H 8H, that are both a pair and two consecutive cards of one suit."""
    DEAD = auto()


class Combination(NamedTuple):
    cards: Cards
    outs: Cards
    """The unseen cards that would turn `cards` into a meld."""

    @property
    def kind(self) -> CombinationKind:
        if not self.outs:
            return CombinationKind.DEAD
        if len(self.cards) > 2:
            return CombinationKind.TRIANGLE
        if _rank_gap(self.cards) == 1:
            return CombinationKind.OPEN_RUN if len(self.outs) > 1 else CombinationKind.ONE_ENDED_RUN
        return CombinationKind.INSIDE_RUN if _rank_gap(self.cards) else CombinationKind.PAIR


@dataclass(frozen=True)
class HandShape:
    arrangement: Arrangement
    unseen: Cards
    knock_limit: int

    @property
    def loose(self) -> Cards:
        return self.arrangement.loose

    @cached_property
    def cards(self) -> Cards:
        return Cards.of([*self.arrangement.melds, self.loose])

    @cached_property
    def combinations(self) -> list[Combination]:
        """The live combinations, and dead ones of loose cards, by most outs, then most points."""
        among_loose = [
            Combination(pair, outs & self.unseen)
            for pair, outs in near_melds(self.loose).items()
            if outs - self.cards
        ]
        return sorted(
            [*among_loose, *self._combinations_with_a_melded_card()],
            key=lambda combination: (-len(combination.outs), -combination.cards.points),
        )

    @property
    def live(self) -> list[Combination]:
        return [combination for combination in self.combinations if combination.outs]

    def live_with(self, card: Card) -> list[Combination]:
        return [combination for combination in self.live if card in combination.cards]

    @property
    def isolated(self) -> Cards:
        """The cards that are neither in a meld nor in a live combination."""
        return self.loose - Cards.of(combination.cards for combination in self.live)

    @property
    def in_two_combinations(self) -> Cards:
        return Cards.of(card for card in self.loose if len(self.live_with(card)) > 1)

    @property
    def shown_combinations(self) -> list[Combination]:
        """The combinations, with a pair and a two-card run that share a card joined into one."""
        shown = list(self.combinations)
        runs = {CombinationKind.OPEN_RUN, CombinationKind.ONE_ENDED_RUN}
        for first, second in combinations(self.live, 2):
            kinds = {first.kind, second.kind}
            is_pair_and_run = CombinationKind.PAIR in kinds and kinds & runs
            if is_pair_and_run and first.cards & second.cards and {first, second} <= set(shown):
                triangle = Combination(first.cards | second.cards, first.outs | second.outs)
                shown = [triangle, *(other for other in shown if other not in (first, second))]
        return shown

    @cached_property
    def way_to_knock(self) -> list[Combination]:
        """The one combination, or failing that the two, with the most draws that allow a knock.

        The list is empty if the hand can already knock, if it needs more than two draws, if two
        ways are equally good, or if the rules allow only gin.
        """
        if self.loose.points <= self.knock_limit or not self.knock_limit:
            return []
        for count in (1, 2):
            merits = {way: self._merit(way) for way in combinations(self.live, count)}
            best_merit = max(merits.values(), default=(0, 0))
            if best_merit[0]:
                best = [way for way, merit in merits.items() if merit == best_merit]
                return list(best[0]) if len(best) == 1 else []
        return []

    def _merit(self, way: tuple[Combination, ...]) -> tuple[int, int]:
        """Return how many draws complete these combinations for a knock, and the points melded."""
        cards = Cards.of(combination.cards for combination in way)
        count = len(way)
        # After each draw, the player would discard the highest of the other loose cards.
        rest = sorted(self.loose - cards, key=lambda card: card.points)
        left, thrown = Cards.of(rest[:-count]), Cards.of(rest[-count:])
        if len(cards) < 2 * count or len(thrown) < count or left.points > self.knock_limit:
            return 0, 0
        draws = map(Cards.of, product(*(combination.outs for combination in way)))
        hands = ((self.cards - thrown) | drawn for drawn in draws if len(drawn) == count)
        knocks = sum(solve(hand.mask)[0] <= self.knock_limit for hand in hands)
        return knocks, (cards & self.loose).points

    def _combinations_with_a_melded_card(self) -> Iterator[Combination]:
        """Yield the live combinations of one loose card and one card that is already in a meld."""
        for card, meld in product(self.loose, self.arrangement.melds):
            for pair in (Cards.of([card, melded]) for melded in meld):
                if not (outs := completions(pair) & self.unseen):
                    continue
                # If the meld cannot spare its card, an out helps only by joining both into one run.
                if solve((self.cards - pair).mask)[0] > self.loose.points - card.points:
                    outs = Cards.of(out for out in outs if is_meld(meld | card | out))
                if outs:
                    yield Combination(pair, outs)


def near_melds(cards: Cards) -> dict[Cards, Cards]:
    """Map each two of these cards that are one short of a meld to the cards that complete them."""
    pairs = map(Cards.of, combinations(cards, 2))
    return {pair: outs for pair in pairs if (outs := completions(pair))}


def group_by_combination(loose: Cards, max_size: int) -> list[Cards]:
    """Divide unmelded cards into groups that keep combinations together, the lowest group first."""
    group_of = {card: Cards.of([card]) for card in loose}
    for first, second in sorted(near_melds(loose), key=_rank_gap):
        joined = group_of[first] | group_of[second]
        if len(joined) <= max_size:
            group_of |= dict.fromkeys(joined, joined)
    lowest_first = sorted(loose, key=lambda card: card.rank)
    return list(dict.fromkeys(group_of[card] for card in lowest_first))


def _rank_gap(pair: Cards) -> int:
    first, second = pair
    return abs(first.rank - second.rank)
