"""What the other side's takes, passes and discards say about their hand."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.cards import ALL_CARDS, Card, Cards
from game.engine.position import Position
from game.opponent.principles.masks import FITS, PAIRS, SAME_RANK, cards_in

# How much likelier a meld is for each further card of it that they were seen to take.
_SEEN_TOGETHER = 8


class Ways(NamedTuple):
    """The pairs that they might hold with which a card would meld."""

    sets: int
    runs: int
    unlikely: int
    """Pairs whose third card they have already thrown or passed. The others leave these out."""


@dataclass(slots=True)
class Reading:
    unseen: int
    taken: int
    """Taken from the pile, and still held."""
    refused: int
    """Thrown by them, or left on the pile when they could have taken it."""
    turns: int
    """How many discards they have made."""
    last_points: int
    """What their last discard counted. A low one says that their high cards are gone."""
    holds: dict[int, float] = field(default_factory=dict)
    """By card mask: the chance that it is in a meld with a card that they took."""
    fits: dict[int, float] = field(default_factory=dict)
    """By card mask: the chance that it extends such a meld."""

    def pairs_for(self, card: Card) -> list[int]:
        possible = self.unseen | self.taken
        return [pair for pair in PAIRS[card.index] if pair & possible == pair]

    def is_unlikely(self, pair: int, card: Card) -> bool:
        return bool(FITS[pair] & self.refused & ~card.mask)

    def ways(self, card: Card) -> Ways:
        sets = runs = unlikely = 0
        for pair in self.pairs_for(card):
            if self.is_unlikely(pair, card):
                unlikely += 1
            elif pair & SAME_RANK[card.index]:
                sets += 1
            else:
                runs += 1
        return Ways(sets, runs, unlikely)

    def ways_with_taken(self, card: Card) -> int:
        return sum([bool(pair & self.taken) for pair in self.pairs_for(card)]) if self.taken else 0

    def live(self, cards: int) -> float:
        """How many these unseen cards are, less those that they are likely to hold."""
        return sum([1 - self.holds.get(card.mask, 0) for card in cards_in(cards)]) if cards else 0

    def melds_with(self, taken: Card) -> dict[int, float]:
        """The melds of three that a card they took may be in, with the share of each."""
        odds = {
            pair | taken.mask: _SEEN_TOGETHER ** (pair & self.taken).bit_count()
            for pair in self.pairs_for(taken)
        }
        total = sum(odds.values())
        return {meld: each / total for meld, each in odds.items()}


def read(position: Position) -> Reading:
    public = position.public
    clues = public.clues_about(position.seat.other)
    reading = Reading(
        unseen=(ALL_CARDS - position.held - Cards.of(public.pile) - clues.holds).mask,
        taken=clues.holds.mask,
        refused=((clues.declined | clues.threw) - clues.holds).mask,
        turns=len(clues.discards),
        last_points=clues.discards[-1].points if clues.discards else 10,
    )
    for taken in cards_in(reading.taken):
        melds = reading.melds_with(taken)
        _raise_to(reading.holds, list(melds.items()))
        _raise_to(reading.fits, [(FITS[meld], share) for meld, share in melds.items()])
    return reading


def _raise_to(chances: dict[int, float], shares: list[tuple[int, float]]) -> None:
    """Two cards that they took may be in one meld, so a card's chance is the most, not the sum."""
    totals: dict[int, float] = {}
    for cards, share in shares:
        for card in cards_in(cards):
            totals[card.mask] = totals.get(card.mask, 0) + share
    for mask, total in totals.items():
        chances[mask] = max(chances.get(mask, 0), min(total, 1))
