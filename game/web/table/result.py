"""The table once a hand is over."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.engine.melds import arrange
from game.engine.result import Result, Showdown
from game.store.snapshot import COMPUTER, VISITOR, Scored, Snapshot
from game.web.common.preferences import Preference
from game.web.common.showdown import Side, Term, side_of, sides, sum_of
from game.web.table.frame import Frame, frame
from game.web.table.narration import how_it_ended
from game.web.table.score_sheet import Line, Pair, Sheet, sheet_for

RECENT_HANDS = 5
_WINNERS = {VISITOR: "you", COMPUTER: "computer", None: ""}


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

    @property
    def recent_lines(self) -> list[Line]:
        return self.sheet.lines[-RECENT_HANDS:]

    @property
    def games(self) -> list[tuple[Pair, str]]:
        """The points and the winner, if it has one yet, of each game on the sheet."""
        winners = [_WINNERS[winner] for winner in self.sheet.winners]
        return list(zip(self.sheet.totals[0].pairs, winners, strict=True))

    @property
    def final_score(self) -> Pair:
        """Hollywood is won by games, and any other game by its points before bonuses."""
        return self.sheet.games_won if len(self.games) > 1 else self.games[0][0]

    @property
    def widths(self) -> tuple[int, int]:
        """The cards across the wider hand, when it lies in one row and in two."""
        both = self.you, self.computer
        return max(sum(side.widths) for side in both), max(side.width_in_two_rows for side in both)


def finished_hand(
    snapshot: Snapshot, hands: Sequence[Scored], preferences: Sequence[Preference]
) -> FinishedHand:
    showdown, result, public = snapshot.showdown, snapshot.result, snapshot.position.public
    assert showdown is not None
    assert result is not None
    you, computer, terms = face_up(showdown, Preference.BY_SUIT in preferences)
    return FinishedHand(
        frame=frame(snapshot),
        result=result,
        winner=_WINNERS[result.winner],
        headline=_headline(snapshot, result),
        sentence=how_it_ended(public, showdown),
        terms=terms,
        you=you,
        computer=computer,
        sheet=sheet_for(hands, public.rules),
    )


def face_up(showdown: Showdown, by_suit: bool = False) -> tuple[Side, Side, list[Term]]:
    """The visitor's cards, the computer's, and the sum that scores them."""
    settlement, knocker = showdown.settlement, showdown.knocker
    if not settlement or knocker is None:
        you, computer = (side_of(arrange(hand), by_suit) for hand in showdown.held)
        return you, computer, []
    by_seat = dict(zip((knocker, knocker.other), sides(settlement, by_suit), strict=True))
    # Translators: these two stand under a number in a sum, and say whose deadwood it is.
    owners = {VISITOR: _("yours"), COMPUTER: _("computer's")}
    terms = sum_of(settlement, owners[knocker], owners[knocker.other])
    return by_seat[VISITOR], by_seat[COMPUTER], terms


def _headline(snapshot: Snapshot, result: Result) -> str:
    if result.winner is None:
        return _("A dead hand")
    if snapshot.is_game_over and snapshot.rules.target:
        is_yours = snapshot.game_winner is VISITOR
        return _("You win the game") if is_yours else _("Computer wins the game")
    is_yours = result.winner is VISITOR
    if snapshot.is_practice:
        return _("You win in practice") if is_yours else _("Computer wins in practice")
    return _("You win the hand") if is_yours else _("Computer wins the hand")
