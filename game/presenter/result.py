"""The table once a hand is over."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.melds import arrange
from game.engine.result import Result, Showdown
from game.engine.rules import DEAD_STOCK, MAX_TAKES
from game.engine.scoring import Outcome
from game.engine.table import Table
from game.preferences import Preference
from game.presenter import narration
from game.presenter.groups import groups_of
from game.presenter.sheet import Sheet, sheet_for
from game.presenter.showdown import Side, Term, sides, sum_of
from game.presenter.table import Frame, frame
from game.snapshot import COMPUTER, VISITOR, Snapshot

_WINNERS = {VISITOR: "you", COMPUTER: "computer", None: ""}
_OWNERS = {VISITOR: "yours", COMPUTER: "computer's"}


@dataclass(frozen=True)
class FinishedHand:
    frame: Frame
    result: Result
    winner: str
    headline: str
    sentence: str
    terms: list[Term]
    you: Side
    computer: Side
    sheet: Sheet


def finished_hand(
    snapshot: Snapshot, results: Sequence[Result], preferences: Sequence[Preference]
) -> FinishedHand:
    showdown, result, table = snapshot.showdown, snapshot.result, snapshot.view.table
    assert showdown is not None
    assert result is not None
    by_suit = Preference.BY_SUIT in preferences
    settlement, knocker = showdown.settlement, showdown.knocker
    if settlement and knocker is not None:
        by_seat = dict(zip((knocker, knocker.other), sides(settlement, by_suit), strict=True))
        you, computer = by_seat[VISITOR], by_seat[COMPUTER]
        terms = sum_of(settlement, table.rules, _OWNERS[knocker], _OWNERS[knocker.other])
    else:
        ways = (arrange(showdown.hands[seat]) for seat in (VISITOR, COMPUTER))
        you, computer = (Side(groups_of(way, by_suit), way.deadwood) for way in ways)
        terms = []
    return FinishedHand(
        frame=frame(snapshot),
        result=result,
        winner=_WINNERS[result.winner],
        headline=_headline(snapshot, result),
        sentence=_how_it_ended(table, showdown, result),
        terms=terms,
        you=you,
        computer=computer,
        sheet=sheet_for(snapshot, results),
    )


def _headline(snapshot: Snapshot, result: Result) -> str:
    if result.winner is None:
        return "A dead hand"
    wins = "You win" if result.winner is VISITOR else "Computer wins"
    if snapshot.is_game_over and snapshot.view.table.rules.target:
        return f"{wins} the game"
    return f"{wins} the hand"


def _how_it_ended(table: Table, showdown: Showdown, result: Result) -> str:
    if result.outcome is Outcome.DEAD:
        if table.stock_count <= DEAD_STOCK:
            cause = "Only two cards were left in the stock"
        else:
            cause = f"The pile was taken from {MAX_TAKES} times"
        return f"{cause} and nobody knocked, so nobody scores and the hand is dealt again."
    if showdown.knocker is VISITOR:
        deed, undercut = f"You knocked with the {table.pile[-1].name}", "the computer undercut you"
    else:
        deed, undercut = narration.what_the_computer_did(table), "you undercut it"
    if result.outcome is Outcome.GIN:
        return f"{deed}: gin!"
    if result.outcome is Outcome.UNDERCUT:
        return f"{deed}, but {undercut}."
    return f"{deed}."
