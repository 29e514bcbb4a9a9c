"""Finds the one reason why a move is better than another."""

from game.coach.cases import Case, Why
from game.coach.discards import AskTheExpert, cases_for_discarding, more_draws
from game.coach.facts import Facts, points_needed
from game.engine.cards import Cards
from game.engine.melds import completions, deadwood_after_taking, extensions
from game.engine.moves import TAKE
from game.engine.public import Phase
from game.opponent.principles.names import Principle

# A lower chance than this, in percent, is no reason for anything.
_TELLING_CHANCE = 15
_CLEARLY_LIKELIER = 3
# These are in points of deadwood.
_LEAST_CUT, _SMALL_GAIN = 3, 5
_SMALL_WIN = 10


def case_between(
    move: Facts, other: Facts, ask: AskTheExpert, teaches: Principle | None = None
) -> Case:
    """Where two discards differ in several ways, a lesson gets the one that it `teaches`."""
    if move.is_gin and (not other.is_gin or move.bonus > other.bonus):
        return Case(Why.TAKE_FOR_GIN if move.move == TAKE else Why.GIN)
    if move.move == TAKE:
        found = _for_taking(move, other)
    elif other.move == TAKE:
        found = _for_leaving(move, other)
    elif move.knocks:
        found = _for_knocking(move, other)
    elif other.knocks:
        found = _for_waiting(move, other)
    elif move.ends_hand:
        found = Case(Why.LAST_TURN)
    else:
        first = next(cases := cases_for_discarding(move, other, ask))
        if not teaches or first.principle is teaches:
            return first
        return next((each for each in cases if each.principle is teaches), first)
    is_likelier = move.goes_gin >= max(_TELLING_CHANCE, other.goes_gin + _CLEARLY_LIKELIER)
    return found or Case(Why.LIKELIER_GIN if is_likelier else Why.NONE_IN_VIEW)


def _for_taking(take: Facts, leave: Facts) -> Case | None:
    public = take.position.public
    top = public.pile[-1]
    if take.deadwood < leave.deadwood and top not in take.arrangement.loose and leave.draws_again:
        return Case(Why.TAKE_TO_MELD)
    if take.knocks:
        return Case(Why.TAKE_TO_KNOCK)
    if public.phase is Phase.OFFER and (made := take.shape.using(top)):
        return Case(Why.TAKE_FIRST_UPCARD, combinations=tuple(made))
    is_low = take.deadwood + _LEAST_CUT <= leave.deadwood
    return next(more_draws(take, leave), Case(Why.TAKE_LOW_CARD) if is_low else None)


def _for_leaving(leave: Facts, take: Facts) -> Case | None:
    top, now = leave.position.public.pile[-1], leave.arrangement
    if not leave.draws_again:
        return _for_waiting(leave, take)
    if take.knocks and len(leave.gin_cards) > 1:
        return Case(Why.GIN_CARDS, leave.gin_cards)
    if top not in completions(leave.kept):
        if not take.shape.using(top):
            return Case(Why.NO_MELD)
        # A combination is usually enough for the first upcard, so there it is no reason to pass.
        return None if leave.position.public.phase is Phase.OFFER else Case(Why.ONLY_A_COMBINATION)
    gain = leave.deadwood - deadwood_after_taking(leave.kept, top)
    if top not in completions(now.loose) | Cards.of(map(extensions, now.melds)):
        return Case(Why.MELD_AT_A_PRICE)
    return Case(Why.SMALL_GAIN if gain > 0 else Why.NO_GAIN) if gain <= _SMALL_GAIN else None


def _for_knocking(knock: Facts, other: Facts) -> Case | None:
    if other.knocks:
        if knock.deadwood < other.deadwood:
            return Case(Why.LOWER_KNOCK)
        is_fewer = len(knock.layoff_cards) < len(other.layoff_cards)
        return Case(Why.FEWER_LAYOFFS) if is_fewer else None
    if other.deadwood > knock.position.public.knock_limit:
        return Case(Why.NO_KNOCK)
    if knock.position.public.is_last_turn:
        return Case(Why.LAST_CHANCE)
    if 0 < points_needed(knock.position) <= max(_SMALL_WIN, knock.estimate.points):
        return Case(Why.ENOUGH_TO_WIN)
    if knock.is_undercut <= 1:
        return Case(Why.SURE_KNOCK)
    return Case(Why.SAFE_KNOCK if knock.is_undercut < _TELLING_CHANCE else Why.RISKY_KNOCK)


def _for_waiting(wait: Facts, knock: Facts) -> Case | None:
    risk = knock.is_undercut
    if wait.position.public.is_last_turn:
        return Case(Why.BETTER_DEAD) if risk >= _TELLING_CHANCE else None
    if len(wait.gin_cards) > 1 and wait.goes_gin >= max(risk, wait.undercuts):
        return Case(Why.GIN_CARDS, wait.gin_cards)
    # A knock that is undercut loses what it might have won, so that risk counts twice.
    chances = {
        Why.UNDERCUT_RISK: 2 * risk if risk >= _TELLING_CHANCE else 0,
        Why.UNDERCUT_LATER: wait.undercuts,
        Why.LIKELIER_GIN: wait.goes_gin,
    }
    why = max(chances, key=lambda each: chances[each])
    return Case(why) if chances[why] >= _TELLING_CHANCE else None
