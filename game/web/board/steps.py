"""A finished hand on the analysis board, one move at a time. Moves are numbered from 1."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.urls import reverse
from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.verdicts import BothSeats, HandAnalysis, Verdict, level_faced, verdict_on
from game.coach.win_chances import Swing, WinChanceHistory, win_chance_history
from game.engine.cards import Card
from game.engine.melds import deadwood
from game.engine.moves import Action, Move, Seat, Step
from game.engine.notation.sketch import complete_sketch, sketch_of
from game.engine.position import legal_moves
from game.engine.result import Result, Showdown
from game.store.snapshot import COMPUTER, VISITOR, RevealedHand
from game.web.advice.study import cost_in_words, in_combinations
from game.web.board.parts import Board, OddsGrid, RankedMoves
from game.web.board.url_fields import editing_fields
from game.web.common.cards import the_card
from game.web.common.hands import FaceUpHand, ScoreTerm, score_terms
from game.web.common.text import describe_draw, describe_move
from game.web.table.result import how_it_ended, showdown_hands


@dataclass(frozen=True)
class ReviewedHand:
    """A finished hand: either the visitor's own, or a deal that someone has sent as a link."""

    positions: BothSeats
    showdown: Showdown
    result: Result
    level: str | None
    """The computer's level. It is None for a sent deal, whose link does not include the level."""
    url: str

    @property
    def is_sent(self) -> bool:
        return self.level is None

    @property
    def was_against_a_lower_level(self) -> bool:
        """Whether the computer is known to have played at a level below the expert's."""
        return self.level not in (None, "expert")

    @cached_property
    def moves(self) -> tuple[Step, ...]:
        return self.positions[-1][VISITOR].public.history

    @property
    def turns(self) -> list[tuple[Seat, list[int]]]:
        """For each turn, the seat that played it and the numbers of its moves."""
        turns = groupby(range(1, len(self.moves) + 1), lambda number: self.moves[number - 1].seat)
        return [(seat, list(numbers)) for seat, numbers in turns]

    def card_moved(self, number: int, shows_both_hands: bool) -> Card | None:
        """Return the card that a move took, drew or discarded, unless it must stay hidden."""
        move = self.moves[number - 1]
        may_see = shows_both_hands or move.seat is VISITOR
        return move.card or (self.positions[number][move.seat].new_card if may_see else None)

    def describe_move(self, number: int, shows_both_hands: bool = True) -> str:
        move = self.moves[number - 1]
        card = self.card_moved(number, shows_both_hands)
        held = self.positions[number][move.seat].held
        knock_deadwood = deadwood(held) if move.action is Action.KNOCK else 0
        if self.is_sent and move.seat is VISITOR:
            return _describe_senders_move(move.action, card, knock_deadwood)
        if move.action is Action.DRAW and card:
            return describe_draw(move.seat, card)
        return describe_move(move, knock_deadwood)

    def describe_result(self) -> str:
        points = {"points": self.result.points}
        if self.result.winner is None:
            scored = _("Nobody knocked, so nobody scored.") if self.is_sent else ""
        elif self.result.winner is COMPUTER:
            scored = _("The computer scored %(points)s.") % points
        elif self.is_sent:
            scored = _("The sender scored %(points)s.") % points
        else:
            scored = _("You scored %(points)s.") % points
        if self.is_sent:
            return scored
        return f"{how_it_ended(self.positions[-1][VISITOR].public, self.showdown)} {scored}".strip()


def reviewed_hand_from(own: RevealedHand) -> ReviewedHand:
    url = reverse("review", args=[own.hand_id])
    return ReviewedHand(own.positions, own.showdown, own.result, own.level, url)


def _describe_senders_move(action: Action, card: Card | None, knock_deadwood: int) -> str:
    # Translators: the sender is the person who played a hand and then sent a link to it.
    match action:
        case Action.PASS:
            sentence = _("The sender passed.")
        case Action.DRAW:
            sentence = _("The sender drew %(card)s.")
        case Action.TAKE:
            sentence = _("The sender took %(card)s.")
        case Action.DISCARD:
            sentence = _("The sender discarded %(card)s.")
        case Action.KNOCK if not card:
            sentence = _("The sender went big gin.")
        case Action.KNOCK if not knock_deadwood:
            sentence = _("The sender discarded %(card)s and went gin.")
        case Action.KNOCK:
            sentence = _("The sender discarded %(card)s and knocked with %(deadwood)s.")
    return sentence % {"card": card and the_card(card), "deadwood": knock_deadwood}


class WinChanceGraph:
    """The graph of the chance of winning. Coordinates are percentages of its width and height."""

    def __init__(self, chances: list[int], shown_move_number: int) -> None:
        # A hand barely moves the chance of winning a long game, so fit the axis to the data.
        low = max(0, (min(chances) - 1) // 10 * 10)
        high = min(100, (max(chances) + 10) // 10 * 10)

        def y_of(chance: int) -> float:
            return round(100 * (high - chance) / (high - low), 1)

        move_count = len(chances) - 1
        xs = [round(100 * number / move_count, 1) for number in range(len(chances))]
        self.points = list(zip(xs, map(y_of, chances), strict=True))
        self.ticks = [(chance, y_of(chance)) for chance in (low, (low + high) // 2, high)]
        self.shown_move_x = xs[max(0, shown_move_number - 1)]
        self.shown_move_width = round(xs[min(move_count, shown_move_number)] - self.shown_move_x, 1)


class ReviewStep:
    """One step of a finished hand, as board/hand.html shows it.

    Step 0 is the deal, step N is just before move N, and the last step is the result. `analysis`
    has a verdict on every move of the visitor's own hand, but may be empty for a sent deal.
    """

    def __init__(
        self, hand: ReviewedHand, number: int, query: Mapping[str, str], analysis: HandAnalysis
    ) -> None:
        self.hand = hand
        self.number = number
        self.is_result = number > len(hand.moves)
        self.played = hand.moves[number - 1] if number and not self.is_result else None
        """The move that is made at this step. It is None at the deal and at the result."""
        # By default, the computer's cards are face up only in a deal that was sent as a link.
        self.shows_both_hands = query.get("truth", "1" if hand.is_sent else "0") == "1"
        self._query = query
        self._analysis = analysis
        self._both_positions = hand.positions[max(0, number - 1)]
        self.board = Board(self._both_positions[VISITOR])
        self._position = self._both_positions[self.board.public.to_move]
        """The position of the side that is to move."""
        self._legal_moves = legal_moves(self._position) if self.played else []

    def url(self, number: int, toggles_view: bool = False) -> str:
        """Return a step's URL. `toggles_view` flips whether it shows the computer's cards."""
        shows_both_hands = self.shows_both_hands != toggles_view
        query = "" if shows_both_hands == self.hand.is_sent else f"?truth={shows_both_hands:d}"
        return f"{self.hand.url}/{number}{query}" if number else self.hand.url + query

    @property
    def score(self) -> tuple[int, int]:
        before = self.board.public.score
        return self.hand.result.added_to(before) if self.is_result else before

    @property
    def face_up_hands(self) -> tuple[FaceUpHand, FaceUpHand | None]:
        """The player's cards and the computer's, which are None while they are face down."""
        if self.is_result:
            return showdown_hands(self.hand.showdown)[:2]
        own, other = (position.held for position in self._both_positions)
        return in_combinations(own), in_combinations(other) if self.shows_both_hands else None

    @property
    def score_terms(self) -> list[ScoreTerm]:
        settlement, knocker = self.hand.showdown.settlement, self.hand.showdown.knocker
        if not (self.is_result and settlement and knocker is not None):
            return []
        # Translators: these stand under a number in a sum, and say whose deadwood it is.
        captions = _("sender's") if self.hand.is_sent else _("yours"), _("computer's")
        return score_terms(settlement, captions[knocker], captions[knocker.other])

    @cached_property
    def card_tags(self) -> dict[Card, str]:
        """The labels on the card just picked up, the card played, and a better card to play."""
        if not self.played:
            return {}
        verdict = self.verdict if self.visible_moves else None
        tags = (
            (self._position.new_card, self.board.new_card_tag),
            (verdict.best.card if verdict and verdict.is_mistake else None, "better"),
            (self.played.card, "taken" if self.played.action is Action.TAKE else "thrown"),
        )
        return {card: tag for card, tag in tags if card}

    @property
    def visible_moves(self) -> list[Move]:
        """The legal moves, or none if they would reveal the computer's face-down cards."""
        return self._legal_moves if self._position.seat is VISITOR or self.shows_both_hands else []

    @cached_property
    def verdict(self) -> Verdict | None:
        """The coach's verdict on the move, unless it was forced or made by a deal's sender."""
        is_senders_move = self.hand.is_sent and self._position.seat is VISITOR
        if not self.played or is_senders_move or len(self._legal_moves) == 1:
            return None
        stored = self._analysis.verdicts.get(self.number)
        return stored or verdict_on(self._advice, self.played.move)

    @property
    def cost_sentence(self) -> str:
        return cost_in_words(self._position, self.verdict) if self.verdict else ""

    @cached_property
    def ranked(self) -> RankedMoves | None:
        if not (self.verdict and self.visible_moves):
            return None
        return RankedMoves(self._advice, self._query, self.verdict.move)

    @property
    def next_mistake_number(self) -> int | None:
        """The move number of the player's next mistake, or None at step 0, which lists mistakes."""
        later = (number for number in self._analysis.own_mistakes if number > self.number)
        return min(later, default=None) if self.number else None

    @cached_property
    def win_chances(self) -> WinChanceHistory:
        """The chances of winning and the moves to mark. A sent deal has only computer mistakes."""
        hand, verdicts = self.hand, self._analysis.verdicts
        if not hand.is_sent:
            return win_chance_history(hand.positions, hand.result, hand.level, verdicts)
        # If the sent deal was too slow to judge in full, only the move being shown can be marked.
        if not verdicts and self.verdict:
            verdicts = {self.number: self.verdict}
        mistakes = [number for number, verdict in verdicts.items() if verdict.is_mistake]
        return WinChanceHistory([], dict.fromkeys(mistakes, Swing.THEIR_MISTAKE))

    @property
    def graph(self) -> WinChanceGraph | None:
        """The graph, or None for a sent deal, since every dip would be a verdict on the sender."""
        return None if self.hand.is_sent else WinChanceGraph(self.win_chances.chances, self.number)

    def odds_grid(self, seat: int) -> OddsGrid:
        """Return what the player in this seat could infer about their opponent's cards."""
        position = self._both_positions[seat]
        may_reveal = self.shows_both_hands or position.seat is COMPUTER
        real_hand = self._both_positions[position.seat.other].held if may_reveal else None
        return OddsGrid([position], level_faced(position.seat, self.hand.level), real_hand)

    @property
    def editing_fields(self) -> dict[str, object]:
        """The query that opens this position in the set-up form, if the visitor had a choice."""
        if not (self.hand.level and self.verdict and self._position.seat is VISITOR):
            return {}
        return editing_fields(complete_sketch(sketch_of(self._position)), self.hand.level)

    @cached_property
    def _advice(self) -> Advice:
        return Advice(self._position, level_faced(self._position.seat, self.hand.level))
