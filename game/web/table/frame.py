"""What the cards on the table show in every phase."""

from typing import NamedTuple

from game.engine.cards import Card
from game.engine.melds import deadwood
from game.engine.position import Position

_CARDS_A_LAYER = 6


class Stock(NamedTuple):
    left: int
    layers: int


class Frame(NamedTuple):
    phase: str
    knock_limit: int
    deadwood: int
    stock: Stock
    top_discard: Card | None


def frame(position: Position, phase: str) -> Frame:
    public = position.public
    return Frame(
        phase=phase,
        knock_limit=public.knock_limit,
        deadwood=deadwood(position.held),
        stock=Stock(public.stock_count, public.stock_count // _CARDS_A_LAYER),
        top_discard=public.pile[-1] if public.pile else None,
    )
