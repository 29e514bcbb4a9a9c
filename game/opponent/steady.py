"""The `steady` level builds melds, avoids helping its opponent, and knocks as soon as it can."""

from game.engine.cards import Card, Cards
from game.engine.melds import arrange, completions
from game.engine.moves import Move
from game.engine.position import Position
from game.engine.public import FULL_STOCK
from game.engine.rules import STANDARD
from game.opponent.habits import take_turn, top_melds_or_knocks
from game.opponent.principles.masks import cards_in, solve

# The weight of deadwood that a future draw could save, relative to deadwood held now. It shrinks
# with the stock. A larger value would win more one-hand games, but leave `sharp` too small a lead.
_FUTURE_SAVINGS_WEIGHT = 0.05
# The cost, in deadwood, of discarding a card that melds with cards the opponent was seen to take.
_FEEDING_COST = 6
# When only gin can end a hand, low cards gain nothing. Each out (an unseen card that would make a
# meld) then counts for this much deadwood.
_GIN_ONLY_OUT_VALUE = 8


def choose_move(position: Position) -> Move:
    return take_turn(position, top_melds_or_knocks, _best_discard)


def _best_discard(position: Position, candidates: list[Card]) -> Card:
    unseen = position.unseen
    feeds = completions(position.public.seen_in_hand(position.seat.other))
    savings_weight = _FUTURE_SAVINGS_WEIGHT * position.public.stock_count / FULL_STOCK
    out_value = _GIN_ONLY_OUT_VALUE * max(0, 1 - position.public.knock_limit / STANDARD.knock_limit)
    if out_value:
        # Otherwise a low meld would be broken up, just to count the outs that would remake it.
        loose = arrange(position.held).loose
        candidates = [card for card in candidates if card in loose] or candidates

    def cost(card: Card) -> tuple[float, int]:
        kept = position.held - card
        savings = _savings(kept, unseen)
        points = solve(kept.mask)[0] - savings_weight * sum(savings) - out_value * len(savings)
        # On a tie, discard the highest rank, because it has the fewest runs to join.
        return points + _FEEDING_COST * (card in feeds), -card.rank

    return min(candidates, key=cost)


def _savings(held: Cards, unseen: Cards) -> list[int]:
    """Return the deadwood saved by each unseen card that would make a useful meld."""
    now = solve(held.mask)[0]
    outs = cards_in(completions(held).mask & unseen.mask)
    changes = [now - solve(held.mask | card.mask)[0] for card in outs]
    return [saved for saved in changes if saved > 0]
