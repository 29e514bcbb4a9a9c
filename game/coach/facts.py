"""The facts about one move: what follows from the cards in view, and what the expert estimates."""

from dataclasses import dataclass
from functools import cached_property

from game.coach.shape import HandShape, near_melds
from game.engine.cards import DECK, Card, Cards
from game.engine.melds import (
    Arrangement,
    arrange,
    completions,
    deadwood,
    deadwood_after_taking,
    extensions,
)
from game.engine.moves import TAKE, Action, Move
from game.engine.position import Position, after_taking, goes_gin
from game.engine.public import Phase, advance
from game.engine.rules import DEAD_STOCK
from game.opponent.batch.showdown import Ending
from game.opponent.expert import Appraisal

_MAX_CARD_POINTS = 10


@dataclass(frozen=True)
class MoveFacts:
    """The hand that a move leaves, and its prospects.

    Taking the top discard is judged together with the expert's next move, a discard or a knock. For
    a draw or a pass, the facts are those of the ten cards that are held before it.
    """

    position: Position
    move: Move
    appraisal: Appraisal

    @property
    def throw(self) -> Move | None:
        """The discard or knock that ends the turn, or None if the move is a draw or a pass."""
        return self.appraisal.throw

    @property
    def thrown(self) -> Card | None:
        return self.throw.card if self.throw else None

    @property
    def knocks(self) -> bool:
        return self.throw is not None and self.throw.action is Action.KNOCK

    @property
    def is_gin(self) -> bool:
        return self.throw is not None and goes_gin(self._before_throw, self.throw)

    @cached_property
    def kept(self) -> Cards:
        held = self._before_throw.held
        return held - self.thrown if self.thrown else held

    @cached_property
    def arrangement(self) -> Arrangement:
        return arrange(self.kept)

    @cached_property
    def deadwood(self) -> int:
        return deadwood(self.kept)

    @cached_property
    def ends_hand(self) -> bool:
        return advance(self._before_throw.public, self.throw or self.move).phase is Phase.OVER

    @property
    def may_draw_again(self) -> bool:
        """Whether the hand goes on, with enough stock for this player to draw another card."""
        stock_lasts = not self.throw or self.position.public.stock_count > DEAD_STOCK + 1
        return stock_lasts and not self.ends_hand

    @cached_property
    def shape(self) -> HandShape:
        return HandShape(self.arrangement, self._possible_draws, self.position.public.knock_limit)

    @cached_property
    def shape_before(self) -> HandShape:
        position = self.position
        return HandShape(arrange(position.held), position.unseen, position.public.knock_limit)

    @cached_property
    def meld_cards(self) -> Cards:
        """The unseen cards that would meld without adding to the deadwood, if drawn next."""
        return helpful_cards(self.kept, self._possible_draws)

    @property
    def points_to_meld(self) -> int:
        """The deadwood that each draw that melds would save, summed over all such draws."""
        return sum(self.deadwood - deadwood(self.kept | card) for card in self.meld_cards)

    @cached_property
    def knock_cards(self) -> Cards:
        """The unseen cards that would allow a knock, if drawn next."""
        return self._draws_within(self.position.public.knock_limit)

    @cached_property
    def gin_cards(self) -> Cards:
        return self._draws_within(0)

    def gin_melds_with(self, card: Card) -> tuple[Cards, ...]:
        """Return the melds of the gin that drawing `card` gives, keeping old melds if possible."""
        held = self.kept | card
        gins = [arrange(held - discard) for discard in held if not deadwood(held - discard)]
        return min(gins, key=lambda gin: breaks_a_meld(self.arrangement.melds, gin.melds)).melds

    @cached_property
    def ways_to_meld_discard(self) -> list[Cards]:
        """The pairs of cards that the opponent could hold, and that would meld with the discard."""
        if not self.thrown or self.ends_hand:
            return []
        return ways_to_meld(self.thrown, self.position)

    @property
    def fed_cards(self) -> Cards:
        """The cards that the opponent was seen to take, and could meld with this move's discard."""
        return Cards.of(self.ways_to_meld_discard) & self._opponent_took

    @property
    def allows_layoffs(self) -> bool:
        return self.knocks and not self.is_gin

    @property
    def layoff_cards(self) -> Cards:
        """The cards that the opponent could hold, and could lay off directly after this knock."""
        melds = self.arrangement.melds if self.allows_layoffs else ()
        return Cards.of(map(extensions, melds)) & (self.position.unseen | self._opponent_took)

    @property
    def gin_bonus(self) -> int:
        """The bonus that this move earns for gin or big gin, or 0 if it is neither."""
        public = self.position.public
        bonus = public.rules.gin_bonus if self.thrown else public.rules.big_gin_earns
        return bonus * public.multiplier if self.is_gin else 0

    @property
    def game_win_percent(self) -> int:
        chance = self.appraisal.win_chance
        return percent(chance, may_fail=chance < 1, may_happen=chance > 0)

    @property
    def hand_win_percent(self) -> int:
        return self._percent_of(Ending.WIN_BY_GIN, Ending.WIN_BY_KNOCK, Ending.WIN_BY_UNDERCUT)

    @property
    def gin_percent(self) -> int:
        return self._percent_of(Ending.WIN_BY_GIN)

    @property
    def undercut_win_percent(self) -> int:
        return self._percent_of(Ending.WIN_BY_UNDERCUT)

    @property
    def undercut_risk_percent(self) -> int:
        return self._percent_of(Ending.LOSS_BY_UNDERCUT)

    def _percent_of(self, *endings: Ending) -> int:
        chances = self.appraisal.endings
        chance = sum(chances[ending] for ending in endings)
        may_fail = any(chances[ending] for ending in chances if ending not in endings)
        return percent(chance, may_fail, may_happen=chance > 0)

    @cached_property
    def _before_throw(self) -> Position:
        return after_taking(self.position) if self.move == TAKE else self.position

    @property
    def _opponent_took(self) -> Cards:
        return self.position.public.seen_in_hand(self.position.seat.other)

    @property
    def _possible_draws(self) -> Cards:
        return self.position.unseen if self.may_draw_again else Cards()

    def _draws_within(self, limit: int) -> Cards:
        """Return the draws after which some discard would leave at most `limit` deadwood."""
        kept, draws = self.kept, self._possible_draws
        if self.deadwood <= limit:
            return draws
        may_meld = completions(kept) & draws
        # A discard lowers the deadwood by ten at most, which rules most cards out cheaply.
        near = (card for card in may_meld if deadwood(kept | card) <= limit + _MAX_CARD_POINTS)
        melding = Cards.of(card for card in near if deadwood_after_taking(kept, card) <= limit)
        if self.deadwood > limit + _MAX_CARD_POINTS:
            return melding
        # A card that cannot meld must be low enough to replace the best discard.
        max_points = limit - min(deadwood(kept - card) for card in kept)
        return melding | Cards.of(card for card in draws - may_meld if card.points <= max_points)


def helpful_cards(held: Cards, draws: Cards) -> Cards:
    """Return the draws that would make or lengthen a meld, without adding to the deadwood."""
    before = deadwood(held)
    return Cards.of(card for card in completions(held) & draws if deadwood(held | card) <= before)


def partners_of(card: Card) -> Cards:
    """Return every card that can be in a three-card meld with this one."""
    run = (other for other in DECK if other.suit == card.suit and abs(other.rank - card.rank) < 3)
    return Cards.of([*run, *DECK[card.rank :: 13]]) - card


def ways_to_meld(card: Card, position: Position) -> list[Cards]:
    """Return the pairs of cards that the opponent could hold, and that meld with this card."""
    possible = position.unseen | position.public.seen_in_hand(position.seat.other)
    return [pair for pair, outs in near_melds(partners_of(card) & possible).items() if card in outs]


def breaks_a_meld(before: tuple[Cards, ...], after: tuple[Cards, ...]) -> bool:
    """Return whether any meld in `before` is split up in `after`, and not kept or lengthened."""
    return any(all(old - new for new in after) for old in before)


def percent(chance: float, may_fail: bool, may_happen: bool) -> int:
    """Return a whole percentage, kept below 100 if `may_fail`, and above 0 if `may_happen`."""
    return min(100 - bool(may_fail), max(int(may_happen), round(100 * float(chance))))
