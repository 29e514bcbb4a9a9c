"""A slow, literal implementation of the rules, to check the engine against.

Cards are strings such as "7H". It shares no code with the engine.
"""

from itertools import combinations

RANKS = "A23456789TJQK"
DECK = frozenset(rank + suit for rank in RANKS for suit in "CDHS")


def words(cards):
    return frozenset(map(str, cards))


def total(cards):
    return sum(min(RANKS.index(card[0]) + 1, 10) for card in cards)


def is_meld(cards):
    ranks = "".join(sorted((card[0] for card in cards), key=RANKS.index))
    is_run = len({card[1] for card in cards}) == 1 and ranks in RANKS
    return len(cards) >= 3 and (is_run or len(set(ranks)) == 1)


def arrangements(hand):
    """Return every way to meld some of a hand's cards, as (melds, unmelded cards)."""
    alike = [[card for card in sorted(hand) if mark in card] for mark in RANKS + "CDHS"]
    groups = (
        group
        for cards in alike
        for size in range(3, len(cards) + 1)
        for group in combinations(cards, size)
    )
    ways = [((), hand)]
    for meld in map(frozenset, filter(is_meld, groups)):
        ways += [((*melds, meld), loose - meld) for melds, loose in ways if meld <= loose]
    return ways


def deadwood(hand):
    return min(total(loose) for _, loose in arrangements(hand))


def laid_down(hand):
    """Return the melds of each arrangement that a knocker may lay down.

    These have the least deadwood, and then allow the fewest and lowest cards to be laid off.
    """

    def rank(way):
        melds, loose = way
        fits = {card for card in DECK - hand for meld in melds if is_meld(meld | {card})}
        return total(loose), len(fits), total(fits)

    least = deadwood(hand)
    ways = [way for way in arrangements(hand) if total(way[1]) == least]
    best = min(map(rank, ways))
    return [frozenset(way[0]) for way in ways if rank(way) == best]


def left_after_layoffs(melds, loose):
    """Return the least deadwood left after laying off `loose` cards on `melds`, in any order."""
    return min(
        [total(loose)]
        + [
            left_after_layoffs(melds - {meld} | {meld | {card}}, loose - {card})
            for card in loose
            for meld in melds
            if is_meld(meld | {card})
        ]
    )


def defender_deadwood(melds, defender):
    return min(left_after_layoffs(melds, loose) for _, loose in arrangements(defender))
