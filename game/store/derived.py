"""What is slow to work out from a finished hand is cached in a text field of its row.

The field holds a checksum, a space and JSON. The checksum covers that JSON and all that it was
worked out from, so nothing has to clear the cache: a changed or damaged hand just has none.
"""

import json
from typing import Any, NamedTuple
from zlib import crc32

from game.models import Hand
from game.store.past import RESULT_FIELDS

_SCORE = "visitor_score", "computer_score"
_HAND_FACTS = "dealer", "deck", "moves", "game_winner", *_SCORE, *RESULT_FIELDS
_GAME_FACTS = "format_version", "level", "rules"
FACTS = *_HAND_FACTS, *(f"game__{name}" for name in _GAME_FACTS)


class Derived(NamedTuple):
    field: str
    version: int
    """What was cached under another version is not read."""

    def read(self, hand: Hand) -> Any:
        """None if nothing is cached."""
        stored = str(getattr(hand, self.field))
        text = stored.partition(" ")[2]
        return json.loads(text) if stored == self._with_checksum(hand, text) else None

    def set(self, hand: Hand, value: object) -> None:
        """This changes only the object. `past.cache` stores the field."""
        text = json.dumps(value, separators=(",", ":"))
        setattr(hand, self.field, self._with_checksum(hand, text))

    def _with_checksum(self, hand: Hand, text: str) -> str:
        facts = [getattr(hand, name) for name in _HAND_FACTS]
        facts += [getattr(hand.game, name) for name in _GAME_FACTS]
        return f"{crc32(ascii([self.version, facts, text]).encode()):08x} {text}"
