"""A sound player: it builds melds from live cards, feeds none knowingly, and knocks when it can."""

from game.engine.cards import Card, Cards
from game.engine.melds import arrange, completions, deadwood
from game.engine.moves import Move
from game.engine.rules import STANDARD
from game.engine.table import FULL_STOCK
from game.engine.view import View
from game.opponent.habits import take_turn, top_melds_or_knocks

# How much a meld that may come counts against deadwood held now. It fades as the stock runs down.
# More would win more single hands, and crowd the expert.
_HOPE = 0.05
# The cost, in deadwood, of throwing a card that melds with what the other side was seen to take.
_FEEDING = 6
# With gin only, low cards win nothing, and each live card that would meld is worth this much.
_OUT_FOR_GIN = 8


def choose_move(view: View) -> Move:
    return take_turn(view, top_melds_or_knocks, _best_discard)


def _best_discard(view: View, candidates: list[Card]) -> Card:
    unseen = view.unseen
    feeds = completions(view.table.seen_in_hand(view.seat.other))
    hope = _HOPE * view.table.stock_count / FULL_STOCK
    out_worth = _OUT_FOR_GIN * max(0, 1 - view.table.knock_limit / STANDARD.knock_limit)
    if out_worth:
        # Or a cheap meld would be broken up for the sake of its outs.
        loose = arrange(view.hand).loose
        candidates = [card for card in candidates if card in loose] or candidates

    def cost(card: Card) -> tuple[float, int]:
        kept = view.hand - card
        savings = _savings(kept, unseen)
        points = deadwood(kept) - hope * sum(savings) - out_worth * len(savings)
        # Of equals, the highest rank goes: it has the fewest runs to join.
        return points + _FEEDING * (card in feeds), -card.rank

    return min(candidates, key=cost)


def _savings(hand: Cards, unseen: Cards) -> list[int]:
    """The deadwood that each live card would save by making a meld."""
    now = deadwood(hand)
    changes = (now - deadwood(hand | card) for card in completions(hand) & unseen)
    return [saved for saved in changes if saved > 0]
