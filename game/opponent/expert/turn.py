"""The outlook of each legal move in one position, and the best of them.

The value network estimates playing on. Whatever ends the hand is counted against whole hands: a
knock, the last discard, and a draw that is the last or is sure to end the hand, for which every
card that could come is tried. Where the hands are few enough to list, so is the gin that a discard
could give.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.engine.cards import Card
from game.engine.melds import deadwood
from game.engine.moves import BIG_GIN, DRAW, TAKE, Action, Move
from game.engine.position import Position, after_taking, legal_moves, objection
from game.engine.public import advance
from game.engine.rules import DEAD_STOCK, Rules
from game.opponent.batch.knowledge import LARGEST_RULE, Knowledge
from game.opponent.batch.masks import Floats
from game.opponent.batch.showdown import Ending, Results
from game.opponent.expert import outlook
from game.opponent.expert.hands import Hands, possible_hands
from game.opponent.expert.knocks import is_draw_decisive, knock_outlooks
from game.opponent.expert.outlook import ENDINGS, GAME_NOT_WON, WORTH
from game.opponent.expert.replies import fiftieth_card_outlooks, gin_outlooks
from game.opponent.expert.stakes import Stakes


class Outlooks(NamedTuple):
    best: Move
    by_move: dict[Move, Floats]
    after_take: Move | None = None
    """The discard or knock that the outlook of a take assumes."""


@dataclass
class Turn:
    seat: Knowledge
    stakes: Stakes
    are_hands_listed: bool
    hand_terms: Floats
    gin_risks: Floats
    """The belief network's estimate that each card would give the other side gin."""
    discards: dict[int, Floats]
    """The network's outlook after each discard that was weighed, by the card's index."""

    @cached_property
    def hands(self) -> Hands:
        return possible_hands(self.seat, self.hand_terms)

    def pick_up(self, position: Position, leaving: Floats) -> Outlooks:
        moves = legal_moves(position)
        leave = next(move for move in moves if move != TAKE)
        if is_draw_searched(position):
            leaving = self._search_the_draw(position)
        if TAKE not in moves:
            return Outlooks(leave, {leave: leaving})
        throw, after, _ = self.throw(after_taking(position))
        takes = _merit(after[throw]) > _merit(leaving)
        return Outlooks(TAKE if takes else leave, {leave: leaving, TAKE: after[throw]}, throw)

    def throw(
        self, position: Position, hands: Hands | None = None, lowest_knock_only: bool = False
    ) -> Outlooks:
        public, held = position.public, position.held
        # Of equal worths the first is played: a knock before a discard, and the highest card first.
        highest_first = sorted(held, key=lambda card: -card.points)
        weighed = [each for each in highest_first if each.index in self.discards]
        cards = _allowed(
            position, Action.DISCARD, highest_first if public.is_last_turn else weighed
        )
        is_near = deadwood(held) <= public.knock_limit + highest_first[0].points
        knock_cards = _allowed(position, Action.KNOCK, highest_first) if is_near else []
        if lowest_knock_only:
            knock_cards = sorted(knock_cards, key=lambda card: deadwood(held - card))[:1]
        found = {}
        if is_near and not objection(position, BIG_GIN):
            bonus = np.array([_big_gin_bonus(public.rules)])
            seat, kept = self.seat._replace(gin_bonus=bonus), np.array([held.mask])
            [found[BIG_GIN]] = knock_outlooks(seat, self.stakes, hands or self.hands, kept)
        if knock_cards:
            kept = np.array([(held - card).mask for card in knock_cards])
            rows = knock_outlooks(self.seat, self.stakes, hands or self.hands, kept)
            found |= {
                Move(Action.KNOCK, card): row for card, row in zip(knock_cards, rows, strict=True)
            }
        after = self.discards
        if public.is_last_turn:
            after = self._last_discards(position, cards, hands)
        elif cards and self.are_hands_listed:
            after = self._with_gins_counted(position, cards)
        found |= {Move(Action.DISCARD, card): after[card.index] for card in cards}
        best = max(found, key=lambda move: _merit(found[move]))
        return Outlooks(BIG_GIN if BIG_GIN in found else best, found)

    def _search_the_draw(self, position: Position) -> Floats:
        public, hands, total = advance(position.public, DRAW), self.hands, []
        for card in position.unseen:
            if (in_stock := hands.masks & card.mask == 0).any():
                seat = self.seat._replace(held=self.seat.held | card.mask)
                drawn = Position(position.seat, public, position.held | card, card)
                turn = replace(self, seat=seat, discards={})
                row = turn._ending(drawn, hands.among(in_stock))
                total.append((hands.chances[in_stock].sum(), row))
        weights, outlooks = map(np.array, zip(*total, strict=True))
        mean: Floats = weights / weights.sum() @ outlooks
        return mean

    def _ending(self, position: Position, hands: Hands) -> Floats:
        """The outlook of the best move after a searched draw."""
        if not position.public.is_last_turn:
            # Some knock is gin or a certain win. Trying the lowest first saves scoring the others.
            best, rows, _ = self.throw(position, hands, lowest_knock_only=True)
            is_gin, is_certain_win, _ = _merit(rows[best])
            if is_gin or is_certain_win:
                return rows[best]
        best, rows, _ = self.throw(position, hands)
        return rows[best]

    def _with_gins_counted(self, position: Position, discards: list[Card]) -> dict[int, Floats]:
        """The network's outlooks, with as much of a loss to gin mixed in as it did not foresee."""
        cards, bonus = [card.index for card in discards], _big_gin_bonus(position.public.rules)
        thrown, estimates = np.array(cards), np.array([self.discards[card] for card in cards])
        kept = position.held.mask ^ 1 << thrown
        no_gin, if_gin = gin_outlooks(self.seat, self.stakes, self.hands, kept, thrown, bonus)
        foreseen = np.minimum(self.gin_risks[thrown], estimates[:, ENDINGS][:, Ending.LOSS_BY_GIN])
        share_kept = np.minimum(1, no_gin / (1 - foreseen).clip(1e-9))
        share_kept = np.where(if_gin.any(axis=1), share_kept, 1)[:, None]
        return dict(zip(cards, share_kept * estimates + (1 - share_kept) * if_gin, strict=True))

    def _last_discards(
        self, position: Position, discards: list[Card], hands: Hands | None
    ) -> dict[int, Floats]:
        public, cards = position.public, np.array([card.index for card in discards], np.int64)
        if discards and public.rules.fiftieth_card and public.stock_count <= DEAD_STOCK:
            kept, hands = position.held.mask ^ 1 << cards, hands or self.hands
            rows = fiftieth_card_outlooks(
                self.seat, self.stakes, hands, kept, cards, _big_gin_bonus(public.rules)
            )
        else:
            rows = outlook.certain(Results(0 * cards, 0 * cards + Ending.DEAD), self.stakes)
        return dict(zip(cards.tolist(), rows, strict=True))


def is_draw_searched(position: Position) -> bool:
    """Whether every card that could come is tried, since the hand then ends in this turn."""
    if objection(position, DRAW):
        return False
    return position.public.stock_count == DEAD_STOCK + 1 or is_draw_decisive(position)


def _allowed(position: Position, action: Action, cards: list[Card]) -> list[Card]:
    return [card for card in cards if not objection(position, Move(action, card))]


def _big_gin_bonus(rules: Rules) -> int:
    return min(rules.big_gin_earns if rules.big_gin else rules.gin_bonus, LARGEST_RULE)


def _merit(row: Floats) -> tuple[bool, bool, float]:
    """Gin comes first, and then a certain win of the game, whatever the estimates of the rest."""
    figures = row.tolist()
    is_gin = not any(figures[ENDINGS][Ending.WIN_BY_GIN + 1 :])
    return is_gin, not figures[GAME_NOT_WON], figures[WORTH]
