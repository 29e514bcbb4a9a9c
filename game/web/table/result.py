"""The table once a hand is over."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.engine.melds import arrange
from game.engine.moves import Seat
from game.engine.position import Position
from game.engine.result import Result, Showdown
from game.engine.scoring import Outcome
from game.store.snapshot import COMPUTER, VISITOR, ScoredHand, Snapshot
from game.web.common.hands import FaceUpHand, ScoreTerm, face_up_hand, score_terms, settled_hands
from game.web.common.preferences import Preference
from game.web.table.frame import Frame, frame
from game.web.table.narration import how_it_ended
from game.web.table.score_sheet import Pair, Sheet, sheet_for

_WINNERS = {VISITOR: "you", COMPUTER: "computer", None: ""}


@dataclass(frozen=True)
class FinishedHand:
    frame: Frame
    result: Result
    winner: str
    knocker: str
    you_dealt: bool
    sentence: str
    terms: list[ScoreTerm]
    you: FaceUpHand
    computer: FaceUpHand


@dataclass(frozen=True)
class Reckoning:
    """What a finished hand means for its game."""

    headline: str
    victor: str
    """Whom the screen is dressed for: the game's winner once it has one, and else the hand's."""
    is_celebrated: bool
    sheet: Sheet

    @property
    def games(self) -> list[tuple[Pair, str]]:
        """The points and the winner, if it has one yet, of each game on the sheet."""
        winners = [_WINNERS[winner] for winner in self.sheet.winners]
        return list(zip(self.sheet.totals[0].pairs, winners, strict=True))

    @property
    def games_over(self) -> int:
        return sum(self.sheet.games_won)

    @property
    def final_score(self) -> Pair:
        """Hollywood is won by games, and any other game by its points before bonuses."""
        return self.sheet.games_won if len(self.games) > 1 else self.games[0][0]


def finished_hand(
    position: Position,
    showdown: Showdown,
    result: Result,
    is_game_over: bool,
    preferences: Sequence[Preference] = (),
) -> FinishedHand:
    you, computer, terms = face_up(showdown, Preference.BY_SUIT in preferences)
    return FinishedHand(
        frame=frame(position, "game-over" if is_game_over else "hand-over"),
        result=result,
        winner=_WINNERS[result.winner],
        knocker=_WINNERS[showdown.knocker],
        you_dealt=position.public.dealer is VISITOR,
        sentence=how_it_ended(position.public, showdown),
        terms=terms,
        you=you,
        computer=computer,
    )


def reckoning(snapshot: Snapshot, result: Result, hands: Sequence[ScoredHand]) -> Reckoning:
    ends_a_match = snapshot.has_reached_target
    victor = snapshot.game_winner if ends_a_match else result.winner
    return Reckoning(
        headline=_headline(victor, ends_a_match, snapshot.is_practice),
        victor=_WINNERS[victor],
        is_celebrated=victor is VISITOR and (ends_a_match or result.outcome is Outcome.GIN),
        sheet=sheet_for(hands, snapshot.rules),
    )


def face_up(
    showdown: Showdown, by_suit: bool = False
) -> tuple[FaceUpHand, FaceUpHand, list[ScoreTerm]]:
    """The visitor's cards, the computer's, and the sum that scores them."""
    settlement, knocker = showdown.settlement, showdown.knocker
    if not settlement or knocker is None:
        you, computer = (face_up_hand(arrange(hand), by_suit) for hand in showdown.held)
        return you, computer, []
    by_seat = dict(zip((knocker, knocker.other), settled_hands(settlement, by_suit), strict=True))
    # Translators: these two stand under a number in a sum, and say whose deadwood it is.
    owners = {VISITOR: _("yours"), COMPUTER: _("computer's")}
    terms = score_terms(settlement, owners[knocker], owners[knocker.other])
    return by_seat[VISITOR], by_seat[COMPUTER], terms


def _headline(victor: Seat | None, ends_a_match: bool, is_practice: bool) -> str:
    if victor is None:
        return _("A dead hand")
    is_yours = victor is VISITOR
    if ends_a_match:
        return _("You win the game") if is_yours else _("Computer wins the game")
    if is_practice:
        return _("You win in practice") if is_yours else _("Computer wins in practice")
    return _("You win the hand") if is_yours else _("Computer wins the hand")
