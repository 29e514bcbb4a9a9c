"""The table while a hand is being played."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.coach import reasons
from game.engine.cards import Card
from game.engine.melds import arrange, deadwood
from game.engine.moves import BIG_GIN, Action, Move, Step
from game.engine.rules import HAND_SIZE
from game.engine.view import View, legal_moves
from game.preferences import Preference
from game.presenter import narration
from game.presenter.groups import Group, groups_of, in_rows
from game.presenter.table import Frame, frame
from game.snapshot import COMPUTER, Snapshot


@dataclass(frozen=True)
class Lift:
    """A card that may be thrown, and what throwing it would mean."""

    card: Card
    place: int
    leaves: int
    may_knock: bool
    is_lifted: bool

    @property
    def declares(self) -> str:
        return "" if not self.may_knock else "knock" if self.leaves else "gin"


@dataclass(frozen=True)
class Slot:
    card: Card
    is_new: bool
    is_hinted: bool
    lift: Lift | None


@dataclass(frozen=True)
class GinQuestion:
    """Asked before a discard or a plain knock gives up a hand that is gin."""

    instead_of: Action
    gin_card: Card | None
    """None for big gin."""


@dataclass(frozen=True)
class Hint:
    move: Move
    instruction: str
    reason: str


@dataclass(frozen=True)
class HandInPlay:
    frame: Frame
    sentence: str
    actions: set[Action]
    rows: list[list[tuple[Group, list[Slot]]]]
    lifts: list[Lift]
    declarations: set[str]
    question: GinQuestion | None
    hint: Hint | None
    computer_steps: list[Step]
    seen_taken: list[Card]
    card_backs: range

    @property
    def can_draw(self) -> bool:
        return Action.DRAW in self.actions

    @property
    def can_pass(self) -> bool:
        return Action.PASS in self.actions

    @property
    def pile_action(self) -> Action | None:
        return next(iter(self.actions & {Action.TAKE, Action.DISCARD}), None)

    @property
    def throw_field(self) -> str:
        """A discard or a plain knock that would give up gin is sent as a question, not a move."""
        return "ask" if "gin" in self.declarations else "action"


def hand_in_play(
    snapshot: Snapshot,
    preferences: Sequence[Preference],
    lifted: str,
    asked: Action | None,
    hinted: Move | None,
) -> HandInPlay:
    view = snapshot.view
    moves = legal_moves(view)
    hinted_card = hinted.card if hinted else None
    lifts = _lifts(view, moves, str(hinted_card) if hinted_card else lifted)
    declarations = {lift.declares for lift in lifts.values() if lift.may_knock}
    if BIG_GIN in moves:
        declarations.add("big gin")
    question = _gin_question(list(lifts.values()), asked, BIG_GIN in moves)
    groups = groups_of(arrange(view.hand), Preference.BY_SUIT in preferences)
    seen = list(view.table.seen_in_hand(COMPUTER)) if Preference.SHOW_TAKEN in preferences else []

    def slots(group: Group) -> list[Slot]:
        return [
            Slot(card, card == view.new_card, card == hinted_card, lifts.get(card))
            for card in group.cards
        ]

    return HandInPlay(
        frame=frame(snapshot),
        sentence=narration.GIN_QUESTION if question else narration.prompt(snapshot, declarations),
        actions={move.action for move in moves},
        rows=[[(group, slots(group)) for group in row] for row in in_rows(groups)],
        lifts=list(lifts.values()),
        declarations=declarations,
        question=question,
        hint=_hint(view, hinted) if hinted else None,
        computer_steps=narration.last_computer_turn(view.table),
        seen_taken=seen,
        card_backs=range(HAND_SIZE - len(seen)),
    )


def gives_up_gin(view: View, move: Move) -> bool:
    moves = legal_moves(view)
    lifts = _lifts(view, moves, "").values()
    gins = [Move(Action.KNOCK, lift.card) for lift in lifts if lift.declares == "gin"]
    return bool(gins) and move in moves and move not in (*gins, BIG_GIN)


def _hint(view: View, move: Move) -> Hint:
    return Hint(move, reasons.instruction(view, move), reasons.reason(view, move))


def _lifts(view: View, moves: list[Move], lifted: str) -> dict[Card, Lift]:
    cards = [move.card for move in moves if move.action is Action.DISCARD and move.card]
    knocks = {move.card for move in moves if move.action is Action.KNOCK}
    return {
        card: Lift(card, place, deadwood(view.hand - card), card in knocks, str(card) == lifted)
        for place, card in enumerate(cards)
    }


def _gin_question(lifts: list[Lift], asked: Action | None, is_big: bool) -> GinQuestion | None:
    gins = [lift for lift in lifts if lift.declares == "gin"]
    if not gins or not asked:
        return None
    return GinQuestion(asked, None if is_big else max(gins, key=lambda lift: lift.is_lifted).card)
