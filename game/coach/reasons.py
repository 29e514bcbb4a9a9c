"""Finds the one reason that the coach gives for preferring one move to another.

A function that takes two moves takes the better one first. `game.web.advice.hints` has the sentence
for each reason. `game.coach.shape` defines "combination", "outs", "live" and "isolated".
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from itertools import chain
from typing import NamedTuple

from game.coach.facts import MoveFacts
from game.coach.shape import Combination
from game.engine.cards import Card, Cards
from game.engine.melds import completions, deadwood_after_taking, extensions
from game.engine.moves import TAKE, Action
from game.engine.public import Phase
from game.opponent.expert import DiscardGaps
from game.opponent.principles.names import Principle

# A chance of gin or of an undercut is too small to be given as a reason if it is below this.
_MIN_NOTABLE_PERCENT = 15
# "Gin is likelier" is given as a reason only for a lead of at least this many percentage points.
_MIN_GIN_LEAD_PERCENT = 3
# A discard that makes no meld is called worth taking only if it saves this much deadwood.
_MIN_LOW_CARD_GAIN = 3
# A discard that melds is said to help too little only if it saves at most this much deadwood.
_MAX_SMALL_GAIN = 5
# Any knock is treated as enough to win the game if the player needs no more points than this.
_SMALL_WIN_POINTS = 10

FindDiscardGaps = Callable[[tuple[Card, Card], Cards], DiscardGaps]
"""The type of `expert.discard_gaps`, with its position and its opponent already filled in."""


class Why(Enum):
    """A kind of reason. Each is assigned the principle of play that it illustrates, if any."""

    principle: Principle | None

    def __new__(cls, principle: Principle | None) -> Why:
        # Number the members, or Enum would treat those that share a principle as aliases.
        member = object.__new__(cls)
        member._value_ = len(cls.__members__)
        member.principle = principle
        return member

    ONLY_MOVE = None
    LAST_TURN = None
    NO_VISIBLE_REASON = None
    LIKELIER_GIN = Principle.GO_FOR_GIN

    # These are reasons for or against taking the top discard.
    TAKE_FOR_GIN = Principle.GO_FOR_GIN
    TAKE_TO_KNOCK = Principle.KNOCK_EARLY
    TAKE_TO_MELD = Principle.MAKE_MELDS
    TAKE_FIRST_UPCARD = Principle.KEEP_LIVE_CARDS
    TAKE_LOW_CARD = Principle.SHED_HIGH_CARDS
    NO_MELD = Principle.TAKE_ONLY_MELDS
    ONLY_A_COMBINATION = Principle.TAKE_ONLY_MELDS
    MELD_BREAKS_ANOTHER = Principle.TAKE_ONLY_MELDS
    SMALL_GAIN = Principle.TAKE_ONLY_MELDS

    # These are reasons for discarding one card and not another.
    ISOLATED = Principle.SHED_HIGH_CARDS
    HIGHEST_ISOLATED = Principle.KEEP_LIVE_CARDS
    KEEPS_WAY_TO_KNOCK = Principle.KEEP_LIVE_CARDS
    BOTH_ISOLATED = Principle.KEEP_LIVE_CARDS
    DEAD_COMBINATION = Principle.KEEP_LIVE_CARDS
    COUNTS_MORE = Principle.SHED_HIGH_CARDS
    IN_A_MELD = Principle.MAKE_MELDS
    SPLITS_COMBINATION = Principle.KEEP_LIVE_CARDS
    SPLITS_TO_KEEP_ISOLATED = Principle.KEEP_LIVE_CARDS
    SPLITS_WAY_TO_KNOCK = Principle.KEEP_LIVE_CARDS
    IN_TWO_COMBINATIONS = Principle.KEEP_LIVE_CARDS
    MELDS_MORE_POINTS = Principle.KEEP_LIVE_CARDS
    MORE_MELD_CARDS = Principle.KEEP_LIVE_CARDS
    MORE_KNOCK_CARDS = Principle.KNOCK_EARLY
    MORE_GIN_CARDS = Principle.GO_FOR_GIN
    FEEDS = Principle.DONT_FEED
    SAFE = Principle.THROW_SAFE_CARDS
    SAFER = Principle.THROW_SAFE_CARDS
    UNWANTED = Principle.THROW_SAFE_CARDS

    # These are reasons for or against knocking.
    GIN = Principle.GO_FOR_GIN
    NO_KNOCK = Principle.KNOCK_EARLY
    LOWER_KNOCK = Principle.SHED_HIGH_CARDS
    FEWER_LAYOFFS = None
    LAST_CHANCE = None
    ENOUGH_TO_WIN = Principle.PLAY_TO_THE_SCORE
    SURE_KNOCK = Principle.KNOCK_EARLY
    SAFE_KNOCK = Principle.KNOCK_EARLY
    RISKY_KNOCK = None
    UNDERCUT_RISK = Principle.WAIT_FOR_UNDERCUT
    BETTER_A_DEAD_HAND = None
    GIN_CARDS = Principle.GO_FOR_GIN
    UNDERCUT_LATER = Principle.WAIT_FOR_UNDERCUT


class Case(NamedTuple):
    """The case for a move: a reason, with the cards and the numbers that its sentence mentions."""

    why: Why
    cards: Cards = Cards()
    combinations: Sequence[Combination] = ()
    numbers: Sequence[int] = ()
    """The better move's figure, then any for the other. If empty, their deadwoods are used."""

    @property
    def is_about_safety(self) -> bool:
        return self.why.principle in (Principle.DONT_FEED, Principle.THROW_SAFE_CARDS)


def case_for(
    better: MoveFacts, other: MoveFacts, find_gaps: FindDiscardGaps, teaches: Principle | None
) -> Case:
    """Return the main reason for a move. For discards, prefer one on the principle `teaches`."""
    if better.is_gin and (not other.is_gin or better.gin_bonus > other.gin_bonus):
        why = Why.TAKE_FOR_GIN if better.move == TAKE else Why.GIN
        return Case(why, numbers=[better.gin_bonus])
    if better.move == TAKE:
        case = _case_for_taking(better, other)
    elif other.move == TAKE:
        case = _case_for_not_taking(better, other)
    elif better.knocks:
        case = _case_for_knocking(better, other)
    elif other.knocks:
        case = _case_for_not_knocking(better, other)
    elif better.ends_hand:
        case = Case(Why.LAST_TURN)
    else:
        cases = _cases_for_discard(better, other, find_gaps)
        main = next(cases)
        if not teaches or main.why.principle is teaches:
            return main
        return next((case for case in cases if case.why.principle is teaches), main)
    is_likelier = better.gin_percent >= other.gin_percent + _MIN_GIN_LEAD_PERCENT
    if not case and is_likelier and better.gin_percent >= _MIN_NOTABLE_PERCENT:
        return Case(Why.LIKELIER_GIN, numbers=[better.gin_percent])
    return case or Case(Why.NO_VISIBLE_REASON)


def case_for_obvious_discard(facts: MoveFacts) -> Case | None:
    """Return the reason for discarding the highest isolated card, or None for any other discard."""
    card, before = facts.thrown, facts.shape_before
    if not card or not facts.may_draw_again or card not in before.isolated:
        return None
    if any(other.points > card.points for other in before.isolated):
        return None
    if dead := [combination for combination in before.combinations if card in combination.cards]:
        return Case(Why.DEAD_COMBINATION, combinations=dead)
    if len(facts.shape.way_to_knock) == 1:
        return Case(Why.KEEPS_WAY_TO_KNOCK, combinations=facts.shape.way_to_knock)
    is_highest = all(other.points <= card.points for other in before.loose)
    why = Why.ISOLATED if is_highest else Why.HIGHEST_ISOLATED
    return Case(why, combinations=_live_combinations_shown(facts), numbers=[card.points])


def case_for_either_discard(better: MoveFacts, other: MoveFacts) -> Case | None:
    """Return the reason that neither card is worth keeping, if both moves discard isolated ones."""
    for move in better.move, other.move:
        discard = move.card if move.action is Action.DISCARD else None
        if not discard or discard not in better.shape_before.isolated:
            return None
    return Case(Why.BOTH_ISOLATED, combinations=_live_combinations_shown(better))


def _live_combinations_shown(facts: MoveFacts) -> list[Combination]:
    return [combination for combination in facts.shape.shown_combinations if combination.outs]


def _case_for_taking(take: MoveFacts, leave: MoveFacts) -> Case | None:
    public = take.position.public
    top = public.pile[-1]
    gain = leave.deadwood - take.deadwood
    if gain > 0 and top not in take.arrangement.loose and leave.may_draw_again:
        return Case(Why.TAKE_TO_MELD)
    if take.knocks:
        return Case(Why.TAKE_TO_KNOCK)
    if public.phase is Phase.OFFER and (made := take.shape.live_with(top)):
        return Case(Why.TAKE_FIRST_UPCARD, combinations=made)
    low_card = Case(Why.TAKE_LOW_CARD) if gain >= _MIN_LOW_CARD_GAIN else None
    return next(_cases_for_more_draws(take, leave), low_card)


def _case_for_not_taking(leave: MoveFacts, take: MoveFacts) -> Case | None:
    public = leave.position.public
    top = public.pile[-1]
    if not leave.may_draw_again:
        return _case_for_not_knocking(leave, take)
    if take.knocks and len(leave.gin_cards) > 1:
        return Case(Why.GIN_CARDS, leave.gin_cards, numbers=[len(leave.gin_cards)])
    if top not in completions(leave.kept):
        if not take.shape.live_with(top):
            return Case(Why.NO_MELD)
        # The first upcard is usually worth taking for a combination, so that is no reason to pass.
        return None if public.phase is Phase.OFFER else Case(Why.ONLY_A_COMBINATION)
    arrangement = leave.arrangement
    if top not in completions(arrangement.loose) | Cards.of(map(extensions, arrangement.melds)):
        return Case(Why.MELD_BREAKS_ANOTHER)
    gain = leave.deadwood - deadwood_after_taking(leave.kept, top)
    return Case(Why.SMALL_GAIN, numbers=[gain]) if gain <= _MAX_SMALL_GAIN else None


def _case_for_knocking(knock: MoveFacts, other: MoveFacts) -> Case | None:
    public = knock.position.public
    if other.knocks:
        if knock.deadwood < other.deadwood:
            return Case(Why.LOWER_KNOCK)
        has_fewer = len(knock.layoff_cards) < len(other.layoff_cards)
        return Case(Why.FEWER_LAYOFFS) if has_fewer else None
    if other.deadwood > public.knock_limit:
        return Case(Why.NO_KNOCK)
    if public.is_last_turn:
        return Case(Why.LAST_CHANCE)
    points_needed = public.rules.target - public.score[knock.position.seat]
    if 0 < points_needed <= max(_SMALL_WIN_POINTS, knock.appraisal.points):
        return Case(Why.ENOUGH_TO_WIN, numbers=[points_needed])
    risk = knock.undercut_risk_percent
    if risk <= 1:
        return Case(Why.SURE_KNOCK)
    return Case(Why.SAFE_KNOCK if risk < _MIN_NOTABLE_PERCENT else Why.RISKY_KNOCK, numbers=[risk])


def _case_for_not_knocking(wait: MoveFacts, knock: MoveFacts) -> Case | None:
    risk = knock.undercut_risk_percent
    is_risky = risk >= _MIN_NOTABLE_PERCENT
    if wait.position.public.is_last_turn:
        return Case(Why.BETTER_A_DEAD_HAND, numbers=[risk]) if is_risky else None
    if len(wait.gin_cards) > 1 and wait.gin_percent >= max(risk, wait.undercut_win_percent):
        return Case(Why.GIN_CARDS, wait.gin_cards, numbers=[len(wait.gin_cards)])
    best_hope = max(wait.undercut_win_percent, wait.gin_percent)
    # Being undercut turns a win into a loss, so its probability is given double weight.
    if is_risky and 2 * risk >= best_hope:
        return Case(Why.UNDERCUT_RISK, numbers=[risk])
    why = Why.UNDERCUT_LATER if best_hope == wait.undercut_win_percent else Why.LIKELIER_GIN
    return Case(why, numbers=[best_hope]) if best_hope >= _MIN_NOTABLE_PERCENT else None


class GapParts(NamedTuple):
    """The points by which one discard beats another, split into the three causes of that gap."""

    safety: float
    """The better discard is less use to the opponent."""
    draws: float
    """The better discard leaves more draws that would meld."""
    deadwood: float

    @property
    def is_mostly_safety(self) -> bool:
        return self.safety > max(0, self.draws + self.deadwood)

    @property
    def is_balanced(self) -> bool:
        """Whether safety and the sum of the other two parts are within a factor of two."""
        smaller, larger = sorted([self.safety, self.draws + self.deadwood])
        return 2 * smaller > larger


def split_gap(better: MoveFacts, other: MoveFacts, find_gaps: FindDiscardGaps) -> GapParts:
    assert better.thrown
    assert other.thrown
    draws, other_draws = better.meld_cards, other.meld_cards
    differing_draws = (draws - other_draws) | (other_draws - draws)
    own_hand, deadwood = find_gaps((better.thrown, other.thrown), differing_draws)
    gap = other.appraisal.cost - better.appraisal.cost
    return GapParts(gap - own_hand, own_hand - deadwood, deadwood)


def _cases_for_discard(
    better: MoveFacts, other: MoveFacts, find_gaps: FindDiscardGaps
) -> Iterator[Case]:
    """Return the reasons that the cards show, in order of how much the expert says they matter."""
    parts = split_gap(better, other, find_gaps)
    own_hand = _cases_for_own_hand(better, other, parts)
    safety = _cases_for_safety(better, other) if parts.safety > 0 else iter(())
    larger, smaller = (safety, own_hand) if parts.is_mostly_safety else (own_hand, safety)
    unexplained = [Case(Why.NO_VISIBLE_REASON)]
    if parts.is_balanced:
        return chain(larger, smaller, unexplained)
    # If the cards show no reason for the larger part, citing a much smaller part would mislead.
    return chain(larger, unexplained, smaller)


def _cases_for_own_hand(better: MoveFacts, other: MoveFacts, parts: GapParts) -> Iterator[Case]:
    draws = _cases_for_better_draws(better, other)
    if better.deadwood >= other.deadwood:
        return draws
    if other.thrown and other.thrown not in better.arrangement.loose:
        return chain([Case(Why.IN_A_MELD)], draws)
    deadwood = [Case(Why.COUNTS_MORE)]
    return chain(draws, deadwood) if parts.draws > parts.deadwood else chain(deadwood, draws)


def _cases_for_better_draws(better: MoveFacts, other: MoveFacts) -> Iterator[Case]:
    """Yield the reasons why one discard leaves more useful draws, the easiest to follow first."""
    assert better.thrown
    assert other.thrown
    more = {case.why: case for case in _cases_for_more_draws(better, other)}
    split_by_better = other.shape.live_with(better.thrown)
    # Splitting a combination is no loss if all of its outs would still meld some other way.
    split_by_other = [
        combination
        for combination in better.shape.live_with(other.thrown)
        if combination.outs - other.meld_cards
    ]
    if Why.MORE_GIN_CARDS in more:
        yield more[Why.MORE_GIN_CARDS]
    way = better.shape.way_to_knock
    if len(way) == 1 and way[0] in split_by_other and Why.MORE_KNOCK_CARDS in more:
        yield Case(Why.SPLITS_WAY_TO_KNOCK, combinations=way)
    if len(split_by_other) > 1 >= len(split_by_better) and Why.MORE_MELD_CARDS in more:
        yield Case(Why.IN_TWO_COMBINATIONS, combinations=split_by_other)
    if split_by_other and not split_by_better:
        is_isolated = better.thrown in better.shape_before.isolated
        why = Why.SPLITS_TO_KEEP_ISOLATED if is_isolated else Why.SPLITS_COMBINATION
        yield Case(why, combinations=split_by_other[:1])
    if Why.MORE_MELD_CARDS in more:
        yield more[Why.MORE_MELD_CARDS]
    # Less deadwood by itself lets more draws knock, and then the deadwood is the simpler reason.
    if Why.MORE_KNOCK_CARDS in more and better.deadwood >= other.deadwood:
        yield more[Why.MORE_KNOCK_CARDS]
    if split_by_other and better.points_to_meld > other.points_to_meld:
        yield Case(Why.MELDS_MORE_POINTS, combinations=split_by_other[:1])


def _cases_for_more_draws(better: MoveFacts, other: MoveFacts) -> Iterator[Case]:
    """Yield a reason for each goal (gin, a meld, a knock) that more unseen cards would reach."""
    can_knock = better.deadwood <= better.position.public.knock_limit
    for why, cards, other_cards in (
        (Why.MORE_GIN_CARDS, better.gin_cards, other.gin_cards),
        (Why.MORE_MELD_CARDS, better.meld_cards, other.meld_cards),
        (Why.MORE_KNOCK_CARDS, Cards() if can_knock else better.knock_cards, other.knock_cards),
    ):
        if len(cards) > len(other_cards):
            yield Case(why, cards, numbers=[len(cards), len(other_cards)])


def _cases_for_safety(better: MoveFacts, other: MoveFacts) -> Iterator[Case]:
    """Yield the reasons why one discard helps the opponent less, the easiest to follow first."""
    if len(other.fed_cards) > len(better.fed_cards):
        yield Case(Why.FEEDS, other.fed_cards)
    ways, other_ways = len(better.ways_to_meld_discard), len(other.ways_to_meld_discard)
    if other_ways and not ways:
        yield Case(Why.SAFE)
    position = better.position
    opponent_threw = position.public.clues_about(position.seat.other).threw - position.held
    related = _related_cards(better.thrown, opponent_threw)
    if related and 0 < ways <= other_ways and not _related_cards(other.thrown, opponent_threw):
        yield Case(Why.UNWANTED, Cards.of(related[:2]))
    if ways < other_ways:
        yield Case(Why.SAFER, numbers=[ways, other_ways])


def _related_cards(card: Card | None, cards: Cards) -> list[Card]:
    """Return those of `cards` that have the same rank as `card`, or are next to it in its suit."""
    assert card
    return [
        other
        for other in cards
        if other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) == 1)
    ]
