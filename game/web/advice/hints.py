"""A comparison as the coach tells it: the move, one reason, and what each choice is worth."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.coach.advice import Advice, Comparison
from game.coach.cases import Why
from game.coach.costs import only_winning_matters
from game.coach.facts import Facts, regroups
from game.coach.verdicts import Verdict
from game.engine.cards import Card
from game.engine.melds import arrange, deadwood
from game.engine.moves import TAKE, Action, Move
from game.engine.position import Position
from game.engine.public import advance
from game.opponent.principles.names import Principle
from game.store.snapshot import VISITOR
from game.web.advice.principles import principle_name
from game.web.advice.reasons import reason_for
from game.web.advice.side_by_side import (
    Exhibit,
    as_group,
    gin_regrouped,
    measure_name,
    shown_figure,
)
from game.web.common.cards import the_card
from game.web.common.text import decimal, describe_move

_DRAWS = Why.MORE_MELD_CARDS, Why.MORE_KNOCK_CARDS, Why.GIN_CARDS, Why.MORE_GIN_CARDS
# No more small cards than this fit on a phone's line.
_MOST_SHOWN, _MOST_GROUPS = 8, 3


class Hint(NamedTuple):
    """`advice/advice.html` draws it."""

    move: Move
    principle: Principle | None
    principle_name: str
    instruction: str
    reason: str
    figures: str
    exhibits: list[Exhibit]
    marks: dict[Card, str]
    """Tags for the cards that lie on the table."""
    has_choice: bool
    asked: Card | None = None
    """The card of "Why not this card?"."""
    undercut: int | None = None
    """The chance, in percent, that the best knock is undercut."""


def tell(comparison: Comparison) -> Hint:
    return Hint(
        move=comparison.better.move,
        principle=comparison.principle,
        principle_name=principle_name(comparison.principle),
        instruction=_instruction(comparison),
        reason=reason_for(comparison),
        figures=_figures(comparison),
        exhibits=_exhibits(comparison),
        marks=_marks(comparison),
        has_choice=comparison.case.why is not Why.ONLY_MOVE,
    )


def hint_at_the_table(advice: Advice, asked: Move | None = None) -> Hint:
    knock = advice.best_of(Action.KNOCK)
    return tell(advice.against(asked or advice.best))._replace(
        asked=asked.card if asked and asked != advice.best else None,
        undercut=advice.facts(knock).is_undercut if knock else None,
    )


def cost_in_words(position: Position, mistake: Verdict) -> str:
    """Every page that says what a move cost uses this."""
    is_yours = mistake.seat is VISITOR
    if not only_winning_matters(position):
        # Translators: a cost has one decimal place, and is 2 or more.
        yours, its = _("That cost about %(n)s points."), _("That cost it about %(n)s points.")
        return (yours if is_yours else its) % {"n": decimal(mistake.cost)}
    if mistake.chance >= mistake.best_chance:
        return _("It is the weaker move, though the chance of winning is still %(n)s%%.") % {
            "n": mistake.chance
        }
    yours = _("That cut your chance of winning from %(best)s%% to %(after)s%%.")
    its = _("That cut its chance of winning from %(best)s%% to %(after)s%%.")
    return (yours if is_yours else its) % {"best": mistake.best_chance, "after": mistake.chance}


def what_you_did(position: Position, move: Move) -> str:
    left = deadwood(position.held - move.card) if move.card else 0
    return describe_move(advance(position.public, move).history[-1], left)


def _instruction(comparison: Comparison) -> str:
    better, other = comparison.better, comparison.other
    if better.move == TAKE:
        return _("Take %(card)s.") % {"card": the_card(comparison.position.public.pile[-1])}
    if not better.throw:
        return _("Draw from the stock.") if better.move.action is Action.DRAW else _("Pass.")
    if not better.thrown:
        return _("Go big gin.")
    values = {"card": the_card(better.thrown), "deadwood": better.deadwood}
    if better.is_gin:
        return _("Discard %(card)s and go gin.") % values
    if better.knocks:
        return _("Discard %(card)s and knock with %(deadwood)s.") % values
    if other.knocks and better.draws_again:
        return _("Discard %(card)s, and don't knock yet.") % values
    if other.knocks:
        return _("Discard %(card)s, and don't knock.") % values
    if rival := _rival_card(comparison):
        values["other"] = the_card(rival)
        if comparison.has_no_favourite:
            return _("Discard %(card)s or %(other)s.") % values
        return _("Discard %(card)s rather than %(other)s.") % values
    return _("Discard %(card)s.") % values


def _rival_card(comparison: Comparison) -> Card | None:
    is_named = not comparison.is_obvious and comparison.case.why is not Why.LAST_TURN
    both_discard = {comparison.better.move.action, comparison.other.move.action} == {Action.DISCARD}
    return comparison.other.thrown if is_named and both_discard else None


def _figures(comparison: Comparison) -> str:
    better, other, why = comparison.better, comparison.other, comparison.case.why
    if comparison.is_obvious or why in (Why.ONLY_MOVE, Why.LAST_TURN, Why.GIN, Why.TAKE_FOR_GIN):
        return ""
    if comparison.is_close:
        return _either_will_do(better, other)
    if only_winning_matters(comparison.position):
        return _chances(comparison)
    if better.estimate.cost:
        return ""  # Each move's cost counts from the best, and neither of these is that.
    # Translators: in these three, the cost has one decimal place, and is 1 or more.
    sentence = _("The other move would cost about %(n)s points.")
    if better.knocks != other.knocks and better.move.card:
        knocking = _("Knocking would cost about %(n)s points.")
        sentence = knocking if other.knocks else _("Not knocking would cost about %(n)s points.")
    return sentence % {"n": decimal(comparison.cost)}


def _either_will_do(better: Facts, other: Facts) -> str:
    if TAKE in (better.move, other.move):
        return _("It is close, so you may take it or leave it.")
    if better.knocks != other.knocks:
        return _("It is close, so you may knock or not.")
    return _("It is close, so either will do.")


def _chances(comparison: Comparison) -> str:
    better, other, position = comparison.better, comparison.other, comparison.position
    sentence = _("%(measure)s: %(better)s against %(other)s.")
    if better.wins_game == other.wins_game:
        sentence = _("%(measure)s: about %(better)s either way, but a little higher this way.")
    elif better.knocks and not other.knocks and better.move.card:
        sentence = _("%(measure)s: %(better)s if you knock, %(other)s if not.")
    elif other.knocks and not better.knocks and better.move.card:
        sentence = _("%(measure)s: %(better)s this way, %(other)s if you knock.")
    figures = {"better": shown_figure(better), "other": shown_figure(other)}
    return sentence % {"measure": measure_name(position), **figures}


def _exhibits(comparison: Comparison) -> list[Exhibit]:
    better, (why, cards, combinations) = comparison.better, comparison.case
    found = [Exhibit("", cards)] if why in _DRAWS and len(cards) <= _MOST_SHOWN else []
    found += map(as_group, combinations[:_MOST_GROUPS])
    if why in (Why.GIN_CARDS, Why.MORE_GIN_CARDS) and (gins := gin_regrouped(better)):
        return [*found, gins[0]]
    if _needs_new_melds(better):
        found.append(Exhibit(_("Your melds then"), melds=better.arrangement.melds))
    return found


def _needs_new_melds(facts: Facts) -> bool:
    """A player who sees a card outlined in a meld needs to see what becomes of the meld."""
    outlined, then = arrange(facts.position.held).melds, facts.arrangement.melds
    return bool(facts.throw and then) and regroups(outlined, then)


def _marks(comparison: Comparison) -> dict[Card, str]:
    # Translators: each of these is a tag on one card, with room for about seven letters.
    keep, taken = pgettext("on a card", "keep"), _("taken")
    case, rival = comparison.case, _rival_card(comparison)
    marks = {rival: keep} if rival and not comparison.has_no_favourite else {}
    return marks | dict.fromkeys(case.cards if case.why is Why.FEEDS else (), taken)
