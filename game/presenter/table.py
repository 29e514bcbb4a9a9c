"""What the table shows in every phase."""

from dataclasses import dataclass

from game.engine.cards import Card
from game.engine.melds import deadwood
from game.engine.rules import Rules
from game.snapshot import COMPUTER, VISITOR, Snapshot

_CARDS_A_LAYER = 6


@dataclass(frozen=True)
class Frame:
    phase: str
    deal: str
    """Differs for each of a visitor's hands, so that the page can tell a deal from a move."""
    rules: Rules
    level: str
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
        deal=f"{snapshot.game_number}-{snapshot.hand_number}",
        rules=table.rules,
        level=snapshot.level,
        your_score=snapshot.score[VISITOR],
        computer_score=snapshot.score[COMPUTER],
        deadwood=deadwood(snapshot.view.hand),
        stock_count=table.stock_count,
        stock_layers=table.stock_count // _CARDS_A_LAYER,
        top_discard=table.pile[-1] if table.pile else None,
    )
