"""The facts of one move. Each is a plain statement about the cards in view, or an estimate."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from game.coach.shape import Shape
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

_MOST_POINTS = 10


@dataclass(frozen=True)
class Facts:
    """What a move leaves when the turn ends. Before a draw, that is the ten cards held now."""

    position: Position
    move: Move
    estimate: Appraisal

    @property
    def throw(self) -> Move | None:
        return self.estimate.throw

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
    def draws_again(self) -> bool:
        """Whether the hand, and the stock, can last for this seat's next draw."""
        stock_lasts = not self.throw or self.position.public.stock_count > DEAD_STOCK + 1
        return stock_lasts and not self.ends_hand

    @cached_property
    def meld_cards(self) -> Cards:
        """The unseen cards that would make or lengthen a meld, and add no deadwood."""
        near = completions(self.kept) & self._draws
        return Cards.of(card for card in near if deadwood(self.kept | card) <= self.deadwood)

    @property
    def points_to_meld(self) -> int:
        """The deadwood that each of `meld_cards` would save, added up."""
        return sum(self.deadwood - deadwood(self.kept | card) for card in self.meld_cards)

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.arrangement, self._draws, self.position.public.knock_limit)

    @cached_property
    def shape_before(self) -> Shape:
        """Of the cards as they are held, before this move."""
        position = self.position
        return Shape(arrange(position.held), position.unseen, position.public.knock_limit)

    @cached_property
    def knock_cards(self) -> Cards:
        """The unseen cards that would allow a knock, if drawn next."""
        return self._draws_within(self.position.public.knock_limit)

    @cached_property
    def gin_cards(self) -> Cards:
        return self._draws_within(0)

    def gin_with(self, card: Card) -> tuple[Cards, ...]:
        """The melds of the gin that one of `gin_cards` would give."""
        held = self.kept | card
        gins = [arrange(held - each) for each in held if not deadwood(held - each)]
        return min(gins, key=lambda way: regroups(self.arrangement.melds, way.melds)).melds

    @cached_property
    def ways_to_use(self) -> list[Cards]:
        """The pairs that the other side could hold, with which the discard would make a meld."""
        if not (card := self.thrown) or self.ends_hand:
            return []
        return ways_to_meld(card, self.position)

    @property
    def feeds(self) -> Cards:
        """The cards that the other side took, and that are in one of `ways_to_use`."""
        return Cards.of(self.ways_to_use) & self._they_took

    @property
    def layoff_cards(self) -> Cards:
        """The cards that the other side could hold, and that fit directly on this knock."""
        melds = self.arrangement.melds if self.knocks and self.deadwood else ()
        return Cards.of(map(extensions, melds)) & (self.position.unseen | self._they_took)

    @property
    def bonus(self) -> int:
        """What this move's gin or big gin earns, beside the other side's deadwood."""
        public = self.position.public
        earned = public.rules.gin_bonus if self.thrown else public.rules.big_gin_earns
        return earned * public.multiplier if self.is_gin else 0

    @property
    def wins_game(self) -> int:
        """This and the chances below are in percent."""
        chance = self.estimate.win_chance
        return percent(chance, may_fail=chance < 1, may_happen=chance > 0)

    @property
    def wins_hand(self) -> int:
        return self._chance(Ending.WIN_BY_GIN, Ending.WIN_BY_KNOCK, Ending.WIN_BY_UNDERCUT)

    @property
    def goes_gin(self) -> int:
        return self._chance(Ending.WIN_BY_GIN)

    @property
    def undercuts(self) -> int:
        return self._chance(Ending.WIN_BY_UNDERCUT)

    @property
    def is_undercut(self) -> int:
        return self._chance(Ending.LOSS_BY_UNDERCUT)

    def _chance(self, *endings: Ending) -> int:
        chances = self.estimate.endings
        chance = sum(chances[each] for each in endings)
        may_fail = any(chances[each] for each in chances if each not in endings)
        return percent(chance, may_fail, may_happen=chance > 0)

    @cached_property
    def _before_throw(self) -> Position:
        return after_taking(self.position) if self.move == TAKE else self.position

    @property
    def _they_took(self) -> Cards:
        return self.position.public.seen_in_hand(self.position.seat.other)

    @property
    def _draws(self) -> Cards:
        return self.position.unseen if self.draws_again else Cards()

    def _draws_within(self, limit: int) -> Cards:
        """Those after which some discard leaves no more deadwood than the limit."""
        kept, may_meld = self.kept, completions(self.kept) & self._draws
        if self.deadwood <= limit:
            return self._draws
        # A discard lowers the deadwood by ten at most, which rules most cards out cheaply.
        near = (card for card in may_meld if deadwood(kept | card) <= limit + _MOST_POINTS)
        melding = Cards.of(card for card in near if deadwood_after_taking(kept, card) <= limit)
        if self.deadwood > limit + _MOST_POINTS:
            return melding
        room = limit - min(deadwood(kept - card) for card in kept)
        return melding | Cards.of(card for card in self._draws - may_meld if card.points <= room)


def partners_of(card: Card) -> Cards:
    """The cards with which this one can make a meld of three."""
    run = (each for each in DECK if each.suit == card.suit and abs(each.rank - card.rank) < 3)
    return Cards.of([*run, *DECK[card.rank :: 13]]) - card


def ways_to_meld(card: Card, position: Position) -> list[Cards]:
    """The pairs that the other side could hold, and that make a meld with this card."""
    possible = position.unseen | position.public.seen_in_hand(position.seat.other)
    pairs = map(Cards.of, combinations(partners_of(card) & possible, 2))
    return [pair for pair in pairs if card in completions(pair)]


def points_needed(position: Position) -> int:
    """The points that would win the game. A game of one hand is won by any."""
    return max(0, position.public.rules.target - position.public.score[position.seat])


def regroups(before: tuple[Cards, ...], after: tuple[Cards, ...]) -> bool:
    """Whether any of the melds is broken up, rather than kept or lengthened."""
    return any(all(old - new for new in after) for old in before)


def percent(chance: float, may_fail: bool, may_happen: bool) -> int:
    """Rounding never makes a chance read as a certainty."""
    return min(100 - bool(may_fail), max(int(may_happen), round(100 * float(chance))))
