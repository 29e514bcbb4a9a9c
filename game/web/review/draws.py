"""What each side was dealt and drew in finished hands. Replaying is slow, so it is cached."""

from collections.abc import Sequence

from game.coach.luck import Draw, HandLuck, Luck, luck_in
from game.engine.cards import DECK, Cards
from game.models import Hand, Player
from game.store import caches, history

# Raise the version when `luck_in` comes to count differently.
_CACHE = caches.CacheColumn("draws", version=1)
FIELDS = (_CACHE.field, *caches.CHECKSUMMED_FIELDS)


def luck_of(player: Player, hands: Sequence[Hand]) -> list[HandLuck]:
    """The hands need only `FIELDS`. A damaged one is left out."""
    found = {hand.pk: _cached(hand) for hand in hands}
    uncached = [pk for pk in found if not found[pk]]
    replayed = []
    for hand in history.finished_hands(player).filter(pk__in=uncached) if uncached else ():
        if revealed := history.reveal_unless_damaged(hand):
            found[hand.pk] = luck = luck_in(revealed.positions)
            _CACHE.set(hand, _written(luck))
            replayed.append(hand)
    if replayed:
        _CACHE.save(replayed)
    return [luck for luck in found.values() if luck]


def _written(luck: HandLuck) -> object:
    return [
        (side.dealt.mask, [(card.index, helped, chance) for card, helped, chance in side.draws])
        for side in luck
    ]


def _cached(hand: Hand) -> HandLuck | None:
    if not (sides := _CACHE.get(hand)):
        return None
    south, north = (
        Luck(Cards(dealt), [Draw(DECK[index], helped, chance) for index, helped, chance in draws])
        for dealt, draws in sides
    )
    return south, north
