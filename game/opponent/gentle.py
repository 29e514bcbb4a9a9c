"""The `gentle` level takes discards too readily, clings to pairs, and forgets old discards."""

from game.engine.cards import Card, Cards
from game.engine.melds import arrange, deadwood_after_taking
from game.engine.moves import Move
from game.engine.position import Position
from game.opponent.habits import pseudorandom, take_turn, top_melds_or_knocks
from game.opponent.principles.masks import PAIRS

_DISCARDS_REMEMBERED = 3
# The extra deadwood accepted in order to keep a pair: two cards that a third would make a meld.
_PAIR_VALUE = 12
# Up to this many points of noise are added to each card when choosing a discard. Luck matters more
# in a one-hand game, so this level must play worse there for a beginner to win as often.
_LONG_GAME_NOISE, _ONE_HAND_NOISE = 6, 9
# In a one-hand game, the chance of missing a useful top discard that makes no new set or knock.
_ONE_HAND_OVERLOOK_RATE = 0.8


def choose_move(position: Position) -> Move:
    return take_turn(position, _wants_top, _discard)


def _wants_top(position: Position) -> bool:
    top = position.public.pile[-1]
    loose = arrange(position.held).loose
    if top_melds_or_knocks(position):
        left = deadwood_after_taking(position.held, top)
        completes_a_pair = sum(card.rank == top.rank for card in loose) >= 2
        is_obvious = completes_a_pair or left <= position.public.knock_limit
        overlook_rate = 0 if position.public.rules.target else _ONE_HAND_OVERLOOK_RATE
        return is_obvious or pseudorandom(position) >= overlook_rate
    has_a_spare = any(not _is_paired(position, card, loose | top) for card in loose)
    is_lower = any(card.points > top.points for card in loose)
    return is_lower or (has_a_spare and _is_paired(position, top, loose))


def _discard(position: Position, candidates: list[Card]) -> Card:
    loose = arrange(position.held).loose
    max_noise = _LONG_GAME_NOISE if position.public.rules.target else _ONE_HAND_NOISE

    def reluctance(card: Card) -> float:
        noise = max_noise * pseudorandom(position, card)
        return _PAIR_VALUE * _is_paired(position, card, loose) - card.points + noise

    return min([card for card in candidates if card in loose] or candidates, key=reluctance)


def _is_paired(position: Position, card: Card, loose: Cards) -> bool:
    """Whether `card` and a loose card could meld with a third, not held or recently discarded."""
    gone = Cards.of([position.held, *position.public.pile[-_DISCARDS_REMEMBERED:]]).mask
    return any(pair & loose.mask and pair & ~gone for pair in PAIRS[card.index])
