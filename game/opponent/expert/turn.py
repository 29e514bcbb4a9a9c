"""Values each legal move in one real position, and picks the best.

The value network's estimate is used for playing on. A move that ends the hand is scored by the
rules against the opponent's possible hands: a knock, the last discard, and a draw after which the
hand must end, for which every unseen card is tried. When all the possible hands can be listed, the
risk that a discard gives gin is worked out in the same way. The opponent's draws and other knocks
are left to the network, except for a knock with the last discard under the fiftieth-card rule.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from game.engine.cards import Card
from game.engine.melds import deadwood
from game.engine.moves import BIG_GIN, DRAW, TAKE, Action, Move
from game.engine.position import Position, after_taking, legal_moves, objection
from game.engine.public import advance
from game.engine.rules import DEAD_STOCK
from game.opponent.batch.masks import Floats, Ints
from game.opponent.batch.observations import MAX_RULE_VALUE, Observations
from game.opponent.batch.showdown import Ending
from game.opponent.expert import endings
from game.opponent.expert.hands import Hands, possible_hands
from game.opponent.expert.utility import ENDINGS, GAME_NOT_WON, UTILITY, WinModel


@dataclass
class Turn:
    """One position, with what the networks say about it. The values are value vectors."""

    position: Position
    obs: Observations
    win_model: WinModel
    can_enumerate_hands: bool
    hand_weights: Floats
    gin_risks: Floats  # The belief network's estimate that each card would give the opponent gin.
    discard_values: dict[int, Floats]  # By card index, for the discards that were evaluated.
    draw_values: Floats | None  # For a draw or a pass. None if the player has already picked up.

    @cached_property
    def hands(self) -> Hands:
        return possible_hands(self.obs, self.hand_weights)

    @property
    def _big_gin_bonus(self) -> int:
        rules = self.position.public.rules
        return min(rules.big_gin_earns if rules.big_gin else rules.gin_bonus, MAX_RULE_VALUE)

    def evaluate(self) -> tuple[Move, dict[Move, Floats], Move | None]:
        """Return the best move, each move's values, and the discard or knock after a take."""
        position = self.position
        if self.draw_values is None:
            return *self._evaluate_discards(position), None
        moves = legal_moves(position)
        leave = next(move for move in moves if move != TAKE)
        values = {leave: self._search_draw() if is_draw_searched(position) else self.draw_values}
        if TAKE not in moves:
            return leave, values, None
        after_take, following = self._evaluate_discards(after_taking(position))
        values[TAKE] = following[after_take]
        return max(values, key=lambda move: _priority(values[move])), values, after_take

    def _evaluate_discards(
        self, position: Position, lowest_knock_only: bool = False
    ) -> tuple[Move, dict[Move, Floats]]:
        """Return the best discard or knock from eleven cards, and the values of all of them."""
        public, held = position.public, position.held
        # A tie goes to the first move: a knock before a discard, and the highest card first.
        highest_first = sorted(held, key=lambda card: -card.points)
        values = {}
        if deadwood(held) <= public.knock_limit + highest_first[0].points:
            if not objection(position, BIG_GIN):
                obs = self.obs._replace(gin_bonus=np.array([self._big_gin_bonus]))
                kept = np.array([held.mask])
                [values[BIG_GIN]] = endings.knock_values(obs, self.win_model, self.hands, kept)
            cards = _legal_cards(position, Action.KNOCK, highest_first)
            if lowest_knock_only:
                cards = sorted(cards, key=lambda card: deadwood(held - card))[:1]
            if cards:
                kept = np.array([(held - card).mask for card in cards])
                rows = endings.knock_values(self.obs, self.win_model, self.hands, kept)
                values.update(zip((Move(Action.KNOCK, card) for card in cards), rows, strict=True))
        evaluated = [card for card in highest_first if card.index in self.discard_values]
        cards = highest_first if public.is_last_turn else evaluated
        if cards := _legal_cards(position, Action.DISCARD, cards):
            rows = self._value_discards(position, np.array([card.index for card in cards]))
            values.update(zip((Move(Action.DISCARD, card) for card in cards), rows, strict=True))
        best = max(values, key=lambda move: _priority(values[move]))
        return BIG_GIN if BIG_GIN in values else best, values

    def _value_discards(self, position: Position, cards: Ints) -> Floats:
        public = position.public
        discards = position.held.mask, cards, self._big_gin_bonus
        if public.rules.fiftieth_card and public.stock_count <= DEAD_STOCK:
            return endings.fiftieth_card_values(self.obs, self.win_model, self.hands, *discards)
        if public.is_last_turn:
            return endings.dead_hand_values(self.win_model, len(cards))
        estimates = np.array([self.discard_values[card] for card in cards.tolist()])
        if not self.can_enumerate_hands:
            return estimates
        # Mix in as much of the risk of giving gin as the networks did not already foresee.
        no_gin, if_gin = endings.gin_reply_values(self.obs, self.win_model, self.hands, *discards)
        foreseen = np.minimum(self.gin_risks[cards], estimates[:, ENDINGS][:, Ending.LOSS_BY_GIN])
        share_kept = np.minimum(1, no_gin / (1 - foreseen).clip(1e-9))
        share_kept = np.where(if_gin.any(axis=1), share_kept, 1)[:, None]
        mixed: Floats = share_kept * estimates + (1 - share_kept) * if_gin
        return mixed

    def _search_draw(self) -> Floats:
        """Return the expected value of a draw, by finding the best move after each unseen card."""
        position = self.position
        public = advance(position.public, DRAW)
        branches = []
        for card in position.unseen:
            in_stock = self.hands.masks & card.mask == 0
            if in_stock.any():
                drawn = Position(position.seat, public, position.held | card, card)
                obs = self.obs._replace(held=self.obs.held | card.mask)
                turn = replace(self, position=drawn, obs=obs, discard_values={})
                turn.hands = self.hands.given(in_stock)
                branches.append((self.hands.chances[in_stock].sum(), turn._best_final_values()))
        weights, values = map(np.array, zip(*branches, strict=True))
        expected: Floats = weights / weights.sum() @ values
        return expected

    def _best_final_values(self) -> Floats:
        """Return the values of the best move, in a turn that is known to end the hand."""
        if not self.position.public.is_last_turn:
            # Some knock is gin or a certain win. Trying the lowest first saves scoring the others.
            best, values = self._evaluate_discards(self.position, lowest_knock_only=True)
            is_gin, is_certain_win, _ = _priority(values[best])
            if is_gin or is_certain_win:
                return values[best]
        best, values = self._evaluate_discards(self.position)
        return values[best]


def is_draw_searched(position: Position) -> bool:
    """Whether the hand would end in the turn of a draw, so that the expert tries every card."""
    if objection(position, DRAW):
        return False
    return position.public.stock_count == DEAD_STOCK + 1 or endings.is_draw_decisive(position)


def _legal_cards(position: Position, action: Action, cards: list[Card]) -> list[Card]:
    return [card for card in cards if not objection(position, Move(action, card))]


def _priority(values: Floats) -> tuple[bool, bool, float]:
    """Return a sort key that ranks gin first, then a certain win of the game, then utility."""
    figures = values.tolist()
    is_gin = not any(figures[ENDINGS][Ending.WIN_BY_GIN + 1 :])
    return is_gin, not figures[GAME_NOT_WON], figures[UTILITY]
