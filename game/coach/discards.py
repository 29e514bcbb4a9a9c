"""Why one discard is better than another.

The gap between them has three parts: what the discard may give away, the draws that the hand keeps,
and its deadwood. The cards show which of these favour the better one, and the expert says which
made the most difference.
"""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from game.coach.cases import Case, Why
from game.coach.facts import Facts
from game.coach.shape import Combination
from game.engine.cards import Card, Cards
from game.opponent.expert import DiscardGaps

AskTheExpert = Callable[[tuple[Card, Card], Cards], DiscardGaps]


class Split(NamedTuple):
    """The points by which each part favours the better discard."""

    given_away: float
    draws: float
    deadwood: float

    @property
    def is_mostly_safety(self) -> bool:
        return self.given_away > max(0, self.draws + self.deadwood)

    @property
    def is_even(self) -> bool:
        """Whether neither safety nor the player's own hand counts twice as much as the other."""
        smaller, larger = sorted([self.given_away, self.draws + self.deadwood])
        return 2 * smaller > larger


def split_gap(better: Facts, other: Facts, ask: AskTheExpert) -> Split:
    assert better.thrown
    assert other.thrown
    differing = (better.meld_cards - other.meld_cards) | (other.meld_cards - better.meld_cards)
    own_hand, deadwood = ask((better.thrown, other.thrown), differing)
    gap = other.estimate.cost - better.estimate.cost
    return Split(gap - own_hand, own_hand - deadwood, deadwood)


def cases_for_discarding(better: Facts, other: Facts, ask: AskTheExpert) -> Iterator[Case]:
    """Every reason that the cards show, with the one that made the most difference first."""
    split = split_gap(better, other, ask)
    own_hand = _own_hand(better, other, are_draws_first=split.draws > split.deadwood)
    safety = _safer(better, other) if split.given_away > 0 else iter(())
    larger, smaller = (safety, own_hand) if split.is_mostly_safety else (own_hand, safety)
    # Where the cards show nothing for the larger part, a much smaller one would mislead.
    unexplained = [Case(Why.NONE_IN_VIEW)]
    if split.is_even:
        return chain(larger, smaller, unexplained)
    return chain(larger, unexplained, smaller)


def plain_case(move: Facts) -> Case | None:
    """For the highest card that is in no live combination. It needs no other move beside it."""
    card, held = move.thrown, move.shape_before
    if not card or not move.draws_again or card not in held.lone:
        return None
    if any(each.points > card.points for each in held.lone):
        return None
    if dead := [each for each in held.combinations if card in each.cards]:
        return Case(Why.DEAD, combinations=tuple(dead))
    if len(way := move.shape.way_to_knock) == 1:
        return Case(Why.LONE_WITH_A_WAY, combinations=tuple(way))
    is_highest = all(each.points <= card.points for each in held.loose)
    return Case(
        Why.LONE if is_highest else Why.LONE_UNLIKE_THE_HIGHER, combinations=_live_groups(move)
    )


def either_case(move: Facts, other: Facts) -> Case | None:
    """For two discards that are about as good as each other."""
    lone = move.shape_before.lone
    are_lone = all(each.move.card and each.move.card in lone for each in (move, other))
    return Case(Why.BOTH_LONE, combinations=_live_groups(move)) if are_lone else None


def more_draws(better: Facts, other: Facts) -> Iterator[Case]:
    """The kinds of unseen card of which one move leaves more."""
    needs_a_knock = better.deadwood > better.position.public.knock_limit
    for why, ours, theirs in (
        (Why.MORE_GIN_CARDS, better.gin_cards, other.gin_cards),
        (Why.MORE_MELD_CARDS, better.meld_cards, other.meld_cards),
        (Why.MORE_KNOCK_CARDS, better.knock_cards if needs_a_knock else Cards(), other.knock_cards),
    ):
        if len(ours) > len(theirs):
            yield Case(why, ours)


def _live_groups(move: Facts) -> tuple[Combination, ...]:
    return tuple(each for each in move.shape.groups if each.outs)


def _own_hand(better: Facts, other: Facts, are_draws_first: bool) -> Iterator[Case]:
    draws, is_lower = _better_draws(better, other), better.deadwood < other.deadwood
    if is_lower and other.thrown and other.thrown not in better.arrangement.loose:
        return chain([Case(Why.IN_A_MELD)], draws)
    lower = [Case(Why.COUNTS_MORE)] if is_lower else []
    return chain(draws, lower) if are_draws_first else chain(lower, draws)


def _better_draws(better: Facts, other: Facts) -> Iterator[Case]:
    """The plainest reason first."""
    assert better.thrown
    assert other.thrown
    counts = {case.why: case for case in more_draws(better, other)}
    broken, given_up = better.shape.using(other.thrown), other.shape.using(better.thrown)
    broken = [each for each in broken if each.outs - other.meld_cards]
    if Why.MORE_GIN_CARDS in counts:
        yield counts[Why.MORE_GIN_CARDS]
    way = better.shape.way_to_knock
    if len(way) == 1 and way[0] in broken and Why.MORE_KNOCK_CARDS in counts:
        yield Case(Why.BREAKS_THE_WAY, combinations=tuple(way))
    if len(broken) > 1 >= len(given_up) and Why.MORE_MELD_CARDS in counts:
        yield Case(Why.SERVES_TWICE, combinations=tuple(broken))
    if broken and not given_up:
        is_lone = better.thrown in better.shape_before.lone
        why = Why.BREAKS_FOR_A_LONE_CARD if is_lone else Why.BREAKS
        yield Case(why, combinations=tuple(broken[:1]))
    if Why.MORE_MELD_CARDS in counts:
        yield counts[Why.MORE_MELD_CARDS]
    # With less deadwood, more cards allow a knock anyway, and that is the simpler thing to say.
    if Why.MORE_KNOCK_CARDS in counts and better.deadwood >= other.deadwood:
        yield counts[Why.MORE_KNOCK_CARDS]
    if broken and better.points_to_meld > other.points_to_meld:
        yield Case(Why.MELDS_MORE_POINTS, combinations=tuple(broken[:1]))


def _safer(better: Facts, other: Facts) -> Iterator[Case]:
    """The plainest reason first."""
    if len(other.feeds) > len(better.feeds):
        yield Case(Why.FEEDS, other.feeds)
    if other.ways_to_use and not better.ways_to_use:
        yield Case(Why.SAFE)
    position = better.position
    threw = position.public.clues_about(position.seat.other).threw - position.held
    ways, other_ways = len(better.ways_to_use), len(other.ways_to_use)
    near = _beside(better.thrown, threw)
    if near and 0 < ways <= other_ways and not _beside(other.thrown, threw):
        yield Case(Why.UNWANTED, Cards.of(near[:2]))
    if ways < other_ways:
        yield Case(Why.SAFER)


def _beside(card: Card | None, cards: Cards) -> list[Card]:
    """Those of the same rank, and its neighbours in its suit."""
    assert card
    gaps = ((each, abs(each.rank - card.rank), each.suit == card.suit) for each in cards)
    return [each for each, gap, is_suited in gaps if not gap or (is_suited and gap == 1)]
