"""The rules of gin rummy in plain Python: no Django, no I/O, no clock, no randomness.

The names in `__all__` are public and described in docs/interface.md. The submodules are internal.
"""

from game.engine.cards import parse_cards
from game.engine.melds import deadwood
from game.engine.rules import Rules
from game.engine.scoring import settle

__all__ = ["Rules", "deadwood", "parse_cards", "settle"]
