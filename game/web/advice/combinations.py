"""A hand to study, with the loose cards that wait for the same meld side by side."""

from itertools import combinations

from game.engine.cards import Card, Cards
from game.engine.melds import arrange, completions
from game.web.common.hands import CardGroup, FaceUpHand, groups_of

# A page never breaks a group between rows, and no more cards than this fit in one on a phone.
_LARGEST_GROUP = 6


def in_combinations(held: Cards) -> FaceUpHand:
    way = arrange(held)
    pairs = [pair for pair in combinations(way.loose, 2) if completions(Cards.of(pair))]
    pairs.sort(key=lambda pair: abs(pair[0].rank - pair[1].rank))  # The closest are joined first.
    group_of = {card: Cards.of([card]) for card in way.loose}
    for one, another in pairs:
        if len(joined := group_of[one] | group_of[another]) <= _LARGEST_GROUP:
            group_of |= dict.fromkeys(joined, joined)
    loose = sorted((sorted(cards, key=_by_rank) for cards in set(group_of.values())), key=_lowest)
    melds = [group for group in groups_of(way) if group.meld]
    return FaceUpHand([*melds, *map(CardGroup, loose)], way.deadwood)


def _by_rank(card: Card) -> tuple[int, int]:
    return card.rank, card.suit


def _lowest(cards: list[Card]) -> tuple[int, int]:
    return _by_rank(cards[0])
