"""What the table shows in every phase."""

from dataclasses import dataclass

from game.engine.cards import Card
from game.engine.melds import deadwood
from game.engine.rules import Rules
from game.presenter import house
from game.snapshot import COMPUTER, VISITOR, Snapshot

_CARDS_A_LAYER = 6


@dataclass(frozen=True)
class Frame:
    phase: str
    hand_id: int
    fingerprint: str
    rules: Rules
    rules_name: str
    knock_limit: int
    is_doubled: bool
    level: str
    is_practice: bool
    can_take_back: bool
    your_score: int
    computer_score: int
    deadwood: int
    stock_count: int
    stock_layers: int
    top_discard: Card | None


def frame(snapshot: Snapshot) -> Frame:
    table = snapshot.view.table
    over = "game-over" if snapshot.is_game_over else "hand-over"
    return Frame(
        phase=over if snapshot.result else table.phase,
        hand_id=snapshot.hand_id,
        fingerprint=snapshot.fingerprint,
        rules=table.rules,
        rules_name=house.name_of(table.rules),
        knock_limit=table.knock_limit,
        is_doubled=table.multiplier > 1,
        level=snapshot.level,
        is_practice=snapshot.is_practice,
        can_take_back=any(step.seat is VISITOR for step in table.history),
        your_score=snapshot.score[VISITOR],
        computer_score=snapshot.score[COMPUTER],
        deadwood=deadwood(snapshot.view.hand),
        stock_count=table.stock_count,
        stock_layers=table.stock_count // _CARDS_A_LAYER,
        top_discard=table.pile[-1] if table.pile else None,
    )
