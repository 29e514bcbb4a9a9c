"""What each side was dealt and drew in finished hands. Replaying is slow, so it is cached."""

from collections.abc import Sequence

from game.coach.luck import Draw, HandLuck, Luck, luck_in
from game.engine.cards import DECK, Cards
from game.models import Hand, Player
from game.store import derived, past

# Raise the version when `luck_in` comes to count differently.
_CACHE = derived.Derived("draws", version=1)
FIELDS = (_CACHE.field, *derived.FACTS)


def luck_of(player: Player, hands: Sequence[Hand]) -> list[HandLuck]:
    """The hands need only `FIELDS`. A damaged one is left out."""
    found = {hand.pk: _cached(hand) for hand in hands}
    replayed = []
    for hand in past.whole(player, [pk for pk in found if not found[pk]]):
        for revealed in past.revealed([hand]):
            found[hand.pk] = luck = luck_in(revealed.positions)
            _CACHE.set(hand, _written(luck))
            replayed.append(hand)
    if replayed:
        past.cache(replayed, _CACHE.field)
    return [luck for luck in found.values() if luck]


def _written(luck: HandLuck) -> object:
    return [
        (side.dealt.mask, [(card.index, helped, chance) for card, helped, chance in side.draws])
        for side in luck
    ]


def _cached(hand: Hand) -> HandLuck | None:
    if not (sides := _CACHE.read(hand)):
        return None
    south, north = (
        Luck(Cards(dealt), [Draw(DECK[index], helped, chance) for index, helped, chance in draws])
        for dealt, draws in sides
    )
    return south, north
