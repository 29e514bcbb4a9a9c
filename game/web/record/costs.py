"""What the mistakes in a player's latest hands cost. Judging is slow, so the costs are cached."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from math import isfinite
from typing import NamedTuple

from game.coach.costs import JUDGE_VERSION
from game.coach.progress import Judged, OwnPlay, own_play
from game.coach.review import cost_by_principle, mistakes_in, move_number, total_cost
from game.models import Hand, Player
from game.opponent.principles.keys import Principle
from game.store import past, rows
from game.store.snapshot import VISITOR, RevealedHand

# In `Hand.cost_by_principle`, this is the key of the mistakes that no principle explains.
UNEXPLAINED = ""

_HANDS_PLOTTED = 100
# This many keep one request well under a second. The page asks again for the rest.
_HANDS_JUDGED_AT_ONCE = 10


class Costs(NamedTuple):
    hands: list[Judged]
    """The oldest first, without the hands in which every turn had a hint."""
    by_principle: dict[Principle | None, float]
    has_more: bool
    """Whether asking again would add earlier hands."""


def latest_costs(player: Player) -> Costs:
    hands = list(past.finished_hands(player).filter(game__is_practice=False)[:_HANDS_PLOTTED])
    has_more = _judge_some({hand.pk: hand for hand in hands if not _is_judged(hand)})
    judged, by_principle = [], dict.fromkeys([*Principle, None], 0.0)
    for hand, each in _with_turns(filter(_is_judged, reversed(hands))):
        judged.append(each)
        cached = hand.cost_by_principle or {}
        for principle in by_principle:
            by_principle[principle] += cached.get(principle or UNEXPLAINED, 0)
    return Costs(judged, by_principle, has_more)


def _judge_some(waiting: dict[int, Hand]) -> bool:
    """Set and cache the costs of the first few. Returns whether another request would do more."""
    revealed_hands, judged = past.revealed(waiting.values()), []
    for revealed in islice(revealed_hands, _HANDS_JUDGED_AT_ONCE):
        judged.append(waiting[revealed.hand_id])
        _set_costs(judged[-1], revealed)
    return bool(judged) and past.cache_costs(judged) and next(revealed_hands, None) is not None


def _set_costs(hand: Hand, revealed: RevealedHand) -> None:
    own = _own_play(hand).numbers
    unaided = [each for each in revealed.decisions if move_number(each[0]) in own]
    mistakes = mistakes_in(unaided, revealed.level)
    hand.cost, hand.cost_version = total_cost(mistakes), JUDGE_VERSION
    hand.cost_by_principle = {
        str(principle or UNEXPLAINED): cost for principle, cost in cost_by_principle(mistakes)
    }


def _with_turns(hands: Iterable[Hand]) -> Iterator[tuple[Hand, Judged]]:
    for hand in hands:
        with suppress(rows.DamagedError), rows.reading(hand):
            if turns := _own_play(hand).turns:
                yield hand, Judged(hand.cost or 0, turns, not rows.rules_of(hand.game).target)


def _own_play(hand: Hand) -> OwnPlay:
    return own_play(rows.moves_of(hand), hand.dealer != VISITOR, rows.hinted_of(hand))


def _is_judged(hand: Hand) -> bool:
    """A cost that is damaged, or that an earlier coach found, is worked out again."""
    if hand.cost_version != JUDGE_VERSION or not isinstance(hand.cost_by_principle, dict):
        return False
    costs = [hand.cost, *hand.cost_by_principle.values()]
    return all(isinstance(cost, int | float) and isfinite(cost) and cost >= 0 for cost in costs)
