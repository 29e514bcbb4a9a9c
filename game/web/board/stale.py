"""When a position is changed, the details that were copied with it give way to the cards."""

from collections.abc import Collection
from dataclasses import replace
from itertools import combinations

from game.engine.cards import Cards
from game.engine.notation.sketch import Sketch, complete_sketch, is_possible

_EMPTY = Sketch(hand=Cards())


def without_stale_details(sketch: Sketch, copied: Collection[str]) -> Sketch:
    """Empty as few of the `copied` fields as leaves a possible position, with no card moved.

    If none will do, they are all emptied, so that the refusal is about what the player changed.
    """
    placed = *sketch.hand, *sketch.taken, *sketch.pile
    keeps_upcard = sketch.rules.needs_upcard and sketch.upcard in placed
    doubtful = [name for name in copied if not (name == "upcard" and keeps_upcard)]
    bare = _without(sketch, doubtful)
    for count in range(len(doubtful)):
        for names in combinations(doubtful, count):
            rest = _without(sketch, names)
            if _cards_named(rest) != _cards_named(bare) or not is_possible(rest):
                continue
            # Only an order that the player has edited may turn another card face up.
            if bare.order or complete_sketch(rest).top == sketch.top:
                return rest
    return bare


def _without(sketch: Sketch, names: Collection[str]) -> Sketch:
    return replace(sketch, **{name: getattr(_EMPTY, name) for name in names})


def _cards_named(sketch: Sketch) -> Cards:
    thrown = *sketch.order, sketch.you_threw, sketch.they_threw, sketch.upcard or Cards()
    return Cards.of([sketch.hand, sketch.taken, *sketch.pile, *thrown])
