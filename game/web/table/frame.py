"""What the table shows in every phase."""

from typing import NamedTuple

from game.engine.cards import Card
from game.engine.melds import deadwood
from game.store.snapshot import COMPUTER, VISITOR, Snapshot
from game.web.common.text import Text
from game.web.rules import variants

_CARDS_A_LAYER = 6


class Score(NamedTuple):
    you: int
    computer: int
    target: int
    level: str
    is_practice: bool
    rules_name: Text
    is_doubled: bool
    you_dealt: bool


class Aids(NamedTuple):
    hand_id: int
    fingerprint: str
    is_over: bool
    is_practice: bool
    can_undo: bool


class Stock(NamedTuple):
    left: int
    layers: int


class Frame(NamedTuple):
    phase: str
    knock_limit: int
    deadwood: int
    score: Score
    aids: Aids
    stock: Stock
    top_discard: Card | None


def frame(snapshot: Snapshot) -> Frame:
    public, score = snapshot.position.public, snapshot.score
    over = "game-over" if snapshot.is_game_over else "hand-over"
    return Frame(
        phase=over if snapshot.result else public.phase,
        knock_limit=public.knock_limit,
        deadwood=deadwood(snapshot.position.held),
        score=Score(
            you=score[VISITOR],
            computer=score[COMPUTER],
            target=public.rules.target,
            level=snapshot.level,
            is_practice=snapshot.is_practice,
            rules_name=variants.name_of(public.rules),
            is_doubled=public.multiplier > 1,
            you_dealt=public.dealer is VISITOR,
        ),
        aids=Aids(
            hand_id=snapshot.hand_id,
            fingerprint=snapshot.fingerprint,
            is_over=bool(snapshot.result),
            is_practice=snapshot.is_practice,
            can_undo=any(step.seat is VISITOR for step in public.history),
        ),
        stock=Stock(public.stock_count, public.stock_count // _CARDS_A_LAYER),
        top_discard=public.pile[-1] if public.pile else None,
    )
