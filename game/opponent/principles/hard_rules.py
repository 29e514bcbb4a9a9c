"""A teacher's firm rules. They are not fitted: the expert bends them for very small gains.

Declare gin. Knock when gin is far off and the risk is small. Knock with the least deadwood. Throw
no melded card. Take no high card on spec. Keep no lone card that is clearly higher than the card
thrown.
"""

from game.engine.cards import Card
from game.engine.melds import completions
from game.engine.position import Position
from game.engine.rules import STANDARD
from game.opponent.principles.masks import PAIRS, cards_in, highest_points, solve
from game.opponent.principles.playing import Plan
from game.opponent.principles.situation import Situation

GIN, BIG_GIN = 100, 200
EACH_POINT_OVER_THE_LOWEST_KNOCK = 2
BREACH, NARROW_LEAD = 10, 0.1

_CLEARLY_HIGHER = 3
# A card that is this likely to extend one of their melds may stay, however high it is.
_CLEAR_DANGER = 0.5
# A card that melds with nothing and counts more is never worth a draw, short of a knock.
_LOW_CARD = 3
# A knock is made if its risk of an undercut, with this much added for each live card that would
# give gin, is no more than the second figure. The fitted weights alone never knock late, since the
# expert does so less than half of the time, and an opponent could then wait for gin unpunished.
_RISK_FOR_A_GIN_CARD, _MOST_RISK = 0.15, 0.3


def is_time_to_knock(waiting: Plan, undercut: float) -> bool:
    """`waiting` is the best discard, and `undercut` is the chance that the knock is undercut."""
    situation = waiting.situation
    rules, live = (
        situation.position.public.rules,
        situation.reading.live(waiting.prospects.gin_cards),
    )
    risk = undercut * max(1, rules.undercut_bonus / STANDARD.undercut_bonus)
    return risk + _RISK_FOR_A_GIN_CARD * live * rules.gin_bonus / STANDARD.gin_bonus <= _MOST_RISK


def is_on_spec(position: Position) -> bool:
    """Whether the top card melds with nothing, is not low, and allows no knock."""
    top = position.public.pile[-1]
    deadwood, loose = solve(position.held.mask)
    allows_a_knock = deadwood - highest_points(loose) + top.points <= position.public.knock_limit
    return not (top.points <= _LOW_CARD or allows_a_knock or top in completions(position.held))


def higher_lone_cards(plan: Plan) -> list[Card]:
    """The lone cards that stay for no reason, although clearly higher than the card thrown."""
    situation, prospects, _, thrown = plan
    if thrown is None:
        return []
    lone = _free_to_go(situation, prospects.loose & ~prospects.paired)
    return [card for card in lone if card.points >= thrown.points + _CLEARLY_HIGHER]


def lowest_throw(situation: Situation, eleven: int) -> int:
    """Throws of fewer points surely keep a higher lone card, so they need not be weighed."""
    possible = eleven | situation.reading.unseen
    lone = [
        card.points
        for card in _free_to_go(situation, solve(eleven)[1])
        if not any(pair & eleven and pair & possible == pair for pair in PAIRS[card.index])
    ]
    return max(lone, default=0) - _CLEARLY_HIGHER + 1


def _free_to_go(situation: Situation, cards: int) -> list[Card]:
    """When only gin ends a hand, a high card costs too little for the rule to apply."""
    if not situation.limit:
        return []
    fits = situation.reading.fits
    cards &= ~situation.barred
    return [card for card in cards_in(cards) if fits.get(card.mask, 0) < _CLEAR_DANGER]
