"""The table's message while a hand is played: what just happened, and what to do now."""

from collections.abc import Set
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine.moves import TAKE, Action
from game.engine.position import Position, objection
from game.engine.public import Phase, PublicState
from game.store.snapshot import VISITOR
from game.web.common.cards import the_card
from game.web.common.text import describe_draw, describe_move
from game.web.table import narration

# From this hand of a player's on, the routine instructions are not shown.
LEARNED_BY = 4


class Prompt(NamedTuple):
    event: str
    """Only screen readers get this, because the cards show it."""
    instruction: str
    is_shown: bool
    is_spoken: bool = True
    """An instruction that is the same in every turn is tiresome to hear, once it is learned."""


def prompt(position: Position, declarations: Set[str], nth_hand: int) -> Prompt:
    """`nth_hand` counts all the hands that the player has been dealt, with this one."""
    public = position.public
    is_first_turn = nth_hand == 1 and not any(
        step.seat is VISITOR and step.action is Action.DISCARD for step in public.history
    )
    if public.phase is Phase.DISCARD:
        event, warning = _what_was_drawn(position), _warning(public, declarations)
        routine = _how_to_throw(declarations, is_first_turn)
        if is_first_turn:
            event += " " + _("On a keyboard, the arrows lift a card and Enter discards it.")
    else:
        event, warning = narration.what_the_computer_did(public), _last_offer(position)
        routine = _how_to_draw(public, is_first_turn)
    is_shown = bool(warning) or nth_hand < LEARNED_BY
    # The eye sees Pass or Knock appear, and the ear has to be told.
    has_a_button = bool(declarations) or public.phase is Phase.OFFER
    return Prompt(event, warning or routine, is_shown, is_spoken=is_shown or has_a_button)


def question_about_gin() -> Prompt:
    question = _("Wait: this hand is gin, which earns a bonus. Do you want to declare it?")
    return Prompt("", question, is_shown=True)


def _what_was_drawn(position: Position) -> str:
    if position.public.just_taken:
        return describe_move(position.public.history[-1])
    if position.new_card:
        return describe_draw(VISITOR, position.new_card)
    return _("The computer dealt you eleven cards.")


def _last_offer(position: Position) -> str:
    if not position.public.is_fiftieth_card:
        return ""
    if objection(position, TAKE):
        return _("That last card does not let you knock, so pass.")
    return _("Take that last card and knock, or pass and the hand is dead.")


def _how_to_draw(public: PublicState, is_first_turn: bool) -> str:
    if public.both_passed:
        return _("Tap the face-down stock to draw.") if is_first_turn else _("Draw from the stock.")
    if public.phase is Phase.OFFER and is_first_turn:
        sentence = _("Tap %(card)s if it fits your cards, or tap Pass if not.")
    elif public.phase is Phase.OFFER:
        sentence = _("Take %(card)s, or pass.")
    elif is_first_turn:
        sentence = _("Tap %(card)s to take it, or tap the stock to draw.")
    else:
        sentence = _("Take %(card)s, or draw.")
    return sentence % {"card": the_card(public.pile[-1])}


def _warning(public: PublicState, declarations: Set[str]) -> str:
    """What is too rare to be learned, or too costly to miss."""
    if "big gin" in declarations:
        return _("All eleven cards meld, so tap Big gin.")
    if "gin" in declarations:
        return _("You have gin! Tap Gin.")
    if public.is_fiftieth_card:
        return _("Lift a marked card, and tap Knock.")
    if public.is_last_turn and declarations:
        return _("This is your last turn: knock now, or the hand may be dead.")
    return _("Last turn: no card can knock.") if public.is_last_turn else ""


def _how_to_throw(declarations: Set[str], is_first_turn: bool) -> str:
    if declarations:
        return _("You can knock: lift a marked card and tap Knock. Or play on.")
    if is_first_turn:
        return _("Tap a card that you can spare to lift it, then tap the pile to discard it.")
    return _("Lift a card, then tap the pile to discard it.")
