"""What each side was dealt and drew in finished hands. Replaying is slow, so it is cached.

`Hand.draws` is a checksum, a space and JSON. The checksum covers that JSON and all that it was
counted from, so nothing has to clear the cache: a changed or damaged hand is simply replayed.
"""

import json
from collections.abc import Sequence
from zlib import crc32

from game.coach.luck import Draw, HandLuck, Luck, luck_in
from game.engine.cards import DECK, Cards
from game.models import Hand, Player
from game.store import past

# Raise this when `luck_in` comes to count differently.
_VERSION = 1
_HAND_FACTS = ("dealer", "deck", "moves", "game_winner", *past.RESULT_FIELDS)
_GAME_FACTS = ("format_version", "level", "rules")
FIELDS = ("draws", *_HAND_FACTS, *(f"game__{name}" for name in _GAME_FACTS))


def luck_of(player: Player, hands: Sequence[Hand]) -> list[HandLuck]:
    """The hands need only `FIELDS`. A damaged one is left out."""
    found = {hand.pk: _cached(hand) for hand in hands}
    replayed = []
    for hand in past.whole(player, [pk for pk in found if not found[pk]]):
        for revealed in past.revealed([hand]):
            found[hand.pk] = luck = luck_in(revealed.positions)
            hand.draws = _with_checksum(hand, _written(luck))
            replayed.append(hand)
    if replayed:
        past.cache(replayed, "draws")
    return [luck for luck in found.values() if luck]


def _written(luck: HandLuck) -> str:
    sides = [
        (side.dealt.mask, [(card.index, helped, chance) for card, helped, chance in side.draws])
        for side in luck
    ]
    return json.dumps(sides, separators=(",", ":"))


def _cached(hand: Hand) -> HandLuck | None:
    text = str(hand.draws).partition(" ")[2]
    if hand.draws != _with_checksum(hand, text):
        return None
    south, north = (
        Luck(Cards(dealt), [Draw(DECK[index], helped, chance) for index, helped, chance in draws])
        for dealt, draws in json.loads(text)
    )
    return south, north


def _with_checksum(hand: Hand, text: str) -> str:
    facts = [getattr(hand, name) for name in _HAND_FACTS]
    facts += [getattr(hand.game, name) for name in _GAME_FACTS]
    return f"{crc32(ascii([_VERSION, facts, text]).encode()):08x} {text}"
