"""A sound player: it builds melds from live cards, feeds none knowingly, and knocks when it can."""

from game.engine.cards import Card, Cards
from game.engine.melds import completions, deadwood
from game.engine.moves import Move
from game.engine.table import FULL_STOCK
from game.engine.view import View
from game.opponent.habits import take_turn, top_melds_or_knocks

# How much a meld that may come counts against deadwood held now. It fades as the stock runs down.
# More would win more single hands, and crowd the expert.
_HOPE = 0.05
# The cost, in deadwood, of throwing a card that melds with what the other side was seen to take.
_FEEDING = 6


def choose_move(view: View) -> Move:
    return take_turn(view, top_melds_or_knocks, _best_discard)


def _best_discard(view: View, candidates: list[Card]) -> Card:
    unseen = view.unseen
    feeds = completions(view.table.seen_in_hand(view.seat.other))
    hope = _HOPE * view.table.stock_count / FULL_STOCK

    def cost(card: Card) -> tuple[float, int]:
        kept = view.hand - card
        points = deadwood(kept) - hope * _promise(kept, unseen) + _FEEDING * (card in feeds)
        # Of equals, the highest rank goes: it has the fewest runs to join.
        return points, -card.rank

    return min(candidates, key=cost)


def _promise(hand: Cards, unseen: Cards) -> int:
    """The deadwood that each live card would save by making a meld, added up."""
    now = deadwood(hand)
    return sum(max(0, now - deadwood(hand | card)) for card in completions(hand) & unseen)
