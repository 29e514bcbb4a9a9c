"""A hand described as a teacher would: by its combinations, and by its way to a knock.

A combination is two cards that one more would make a meld. Those further cards are its outs.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from game.engine.cards import Card, Cards
from game.engine.melds import Arrangement, completions, is_meld, solve


class Kind(Enum):
    PAIR = auto()
    OPEN_RUN = auto()
    """Neighbours in a suit, with an out at each end."""
    ONE_ENDED_RUN = auto()
    INSIDE_RUN = auto()
    TRIANGLE = auto()
    """A pair and two neighbours that share a card."""
    DEAD = auto()


class Combination(NamedTuple):
    cards: Cards
    outs: Cards
    """Only those that are unseen."""

    @property
    def kind(self) -> Kind:
        if not self.outs:
            return Kind.DEAD
        if len(self.cards) > 2:
            return Kind.TRIANGLE
        low, high = self.cards
        if high.rank - low.rank == 1:
            return Kind.OPEN_RUN if len(self.outs) > 1 else Kind.ONE_ENDED_RUN
        return Kind.PAIR if low.rank == high.rank else Kind.INSIDE_RUN


@dataclass(frozen=True)
class Shape:
    arrangement: Arrangement
    unseen: Cards
    knock_limit: int

    @property
    def loose(self) -> Cards:
        return self.arrangement.loose

    @cached_property
    def kept(self) -> Cards:
        return Cards.of([*self.arrangement.melds, self.loose])

    @cached_property
    def combinations(self) -> list[Combination]:
        """Those with the most outs first, and then the highest."""
        found = [
            Combination(pair, outs & self.unseen)
            for pair in map(Cards.of, combinations(self.loose, 2))
            if (outs := completions(pair) - self.kept)
        ]
        found += self._with_a_melded_card()
        return sorted(found, key=lambda each: (-len(each.outs), -each.cards.points))

    @property
    def live(self) -> list[Combination]:
        return [each for each in self.combinations if each.outs]

    def using(self, card: Card) -> list[Combination]:
        """The live combinations that a card is in."""
        return [each for each in self.live if card in each.cards]

    @property
    def lone(self) -> Cards:
        """The loose cards that are in no live combination."""
        return self.loose - Cards.of(each.cards for each in self.live)

    @property
    def serving_twice(self) -> Cards:
        return Cards.of(card for card in self.loose if len(self.using(card)) > 1)

    @property
    def groups(self) -> list[Combination]:
        """The combinations to show, with each triangle as one."""
        found = list(self.combinations)
        for one, another in combinations(self.live, 2):
            kinds = {one.kind, another.kind}
            is_triangle = Kind.PAIR in kinds and kinds & {Kind.OPEN_RUN, Kind.ONE_ENDED_RUN}
            if is_triangle and one.cards & another.cards and one in found and another in found:
                triangle = Combination(one.cards | another.cards, one.outs | another.outs)
                found = [triangle, *(each for each in found if each not in (one, another))]
        return found

    @cached_property
    def way_to_knock(self) -> list[Combination]:
        """The combination, or else the two, with the most outs that would lead to a knock.

        It is empty if the hand may knock already, if it needs more, if two ways are as good, or if
        only gin ends the hand.
        """
        if self.loose.points <= self.knock_limit or not self.knock_limit:
            return []
        for count in (1, 2):
            ways = {way: self._merit(way) for way in combinations(self.live, count)}
            if (most := max(ways.values(), default=(0, 0)))[0]:
                best = [way for way in ways if ways[way] == most]
                return list(best[0]) if len(best) == 1 else []
        return []

    def _merit(self, way: tuple[Combination, ...]) -> tuple[int, int]:
        """The number of ways to complete these and then knock, and the points that they meld."""
        cards, count = Cards.of(each.cards for each in way), len(way)
        # Each card that is drawn lets the highest of the other loose cards be thrown.
        rest = sorted(self.loose - cards, key=lambda card: card.points)
        left, thrown = Cards.of(rest[:-count]), Cards.of(rest[-count:])
        if len(cards) < 2 * count or len(thrown) < count or left.points > self.knock_limit:
            return 0, 0
        draws = map(Cards.of, product(*(each.outs for each in way)))
        hands = ((self.kept - thrown) | drawn for drawn in draws if len(drawn) == count)
        knocks = sum(solve(hand.mask)[0] <= self.knock_limit for hand in hands)
        return knocks, (cards & self.loose).points

    def _with_a_melded_card(self) -> Iterator[Combination]:
        """A loose card may join the end of a run, or borrow a card that its meld can spare."""
        for card, meld in product(self.loose, self.arrangement.melds):
            for pair in (Cards.of([card, melded]) for melded in meld):
                if not (outs := completions(pair) & self.unseen):
                    continue
                if solve((self.kept - pair).mask)[0] > self.loose.points - card.points:
                    outs = Cards.of(out for out in outs if is_meld(meld | card | out))
                if outs:
                    yield Combination(pair, outs)
