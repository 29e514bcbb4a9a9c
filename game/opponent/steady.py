"""A sound player: it builds melds from live cards, feeds none knowingly, and knocks when it can."""

from game.engine.cards import Card, Cards
from game.engine.melds import completions, deadwood
from game.engine.moves import DRAW, PASS, TAKE, Action, Move
from game.engine.view import Phase, View, legal_moves

# The chance, early in a hand, that a wanted card turns up in time. It fades as the stock runs down.
_HOPE = 0.2
_FULL_STOCK = 31
# The cost, in deadwood, of throwing a card that melds with what the other side was seen to take.
_FEEDING = 6


def choose_move(view: View) -> Move:
    moves = legal_moves(view)
    if view.table.phase is not Phase.DISCARD:
        if TAKE in moves and _is_worth_taking(view):
            return TAKE
        return DRAW if DRAW in moves else PASS

    if knocks := _cards_for(Action.KNOCK, moves):
        return Move(Action.KNOCK, min(knocks, key=lambda card: deadwood(view.hand - card)))
    return Move(Action.DISCARD, _best_discard(view, _cards_for(Action.DISCARD, moves)))


def _cards_for(action: Action, moves: list[Move]) -> list[Card]:
    return [move.card for move in moves if move.action is action and move.card]


def _is_worth_taking(view: View) -> bool:
    """Only for a meld or a knock: a take gives up an unseen card and shows a held one."""
    top = view.table.pile[-1]
    now = deadwood(view.hand)
    after = min(deadwood((view.hand | top) - card) for card in view.hand)
    melds = deadwood(view.hand | top) < now + top.points
    return after < now and (melds or after <= view.table.rules.knock_limit)


def _best_discard(view: View, candidates: list[Card]) -> Card:
    unseen = view.unseen
    feeds = completions(view.table.seen_in_hand(view.seat.other))
    hope = _HOPE * view.table.stock_count / _FULL_STOCK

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
