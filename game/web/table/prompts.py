"""The table's message while a hand is played: what has just happened, and what to do next."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine.cards import Card
from game.engine.moves import Action, Step
from game.engine.position import Position
from game.engine.public import Phase, PublicState
from game.store.snapshot import VISITOR
from game.web.common.cards import the_card
from game.web.common.text import describe_draw, describe_move
from game.web.table.in_play import HandInPlay

# Routine instructions, such as "Draw from the stock.", are shown in a player's first few hands.
BEGINNER_HANDS = 3


class Prompt(NamedTuple):
    event: str
    """What has just happened. Only screen readers get it, since others can see the cards move."""
    instruction: str
    is_shown: bool = True
    """Whether the instruction is visible on the screen."""
    is_spoken: bool = True
    """Whether screen readers get the instruction, which would be tiresome to hear in every turn."""


def prompt_for(table: HandInPlay, hands_dealt: int) -> Prompt:
    """Return the table's message. `hands_dealt` is 1 in a player's first hand ever, and so on."""
    if table.giving_up_gin_by:
        question = _("Wait: this hand is gin, which earns a bonus. Do you want to declare it?")
        return Prompt("", question)
    public = table.position.public
    is_first_turn = hands_dealt == 1 and not any(
        step.seat is VISITOR and step.action is Action.DISCARD for step in public.history
    )
    if public.phase is Phase.DISCARD:
        event = _what_the_player_drew(table.position)
        warning = _discard_warning(table)
        routine = _how_to_discard(table.can_end_hand, is_first_turn)
        if is_first_turn:
            event += " " + _("On a keyboard, the arrows lift a card and Enter discards it.")
    else:
        event = _what_the_computer_did(table.computer_moves)
        warning = _fiftieth_card_warning(table) if public.is_fiftieth_card else ""
        routine = _how_to_draw(public, is_first_turn)
    is_shown = bool(warning) or hands_dealt <= BEGINNER_HANDS
    # A sighted player sees the Pass or Knock button appear, but a screen reader has to announce it.
    has_button = table.can_end_hand or public.phase is Phase.OFFER
    return Prompt(event, warning or routine, is_shown, is_spoken=is_shown or has_button)


def _what_the_player_drew(position: Position) -> str:
    if position.public.just_taken:
        return describe_move(position.public.history[-1])
    if position.new_card:
        return describe_draw(VISITOR, position.new_card)
    return _("The computer dealt you eleven cards.")


def _what_the_computer_did(moves: list[Step]) -> str:
    match moves:
        case [Step(card=Card() as taken), Step(card=Card() as discarded)]:
            cards = {"taken": the_card(taken), "card": the_card(discarded)}
            return _("The computer took %(taken)s and discarded %(card)s.") % cards
        case [Step(), Step(card=Card() as discarded)]:
            sentence = _("The computer drew from the stock and discarded %(card)s.")
            return sentence % {"card": the_card(discarded)}
        case [step]:
            return describe_move(step)
    return _("The computer dealt.")


def _fiftieth_card_warning(table: HandInPlay) -> str:
    """Return the instruction for the hand's last discard, which may be taken only to knock."""
    if table.pile_action is Action.TAKE:
        return _("Take that last card and knock, or pass and the hand is dead.")
    return _("That last card does not let you knock, so pass.")


def _discard_warning(table: HandInPlay) -> str:
    """Return an instruction that even experienced players are shown, or "" in a routine turn."""
    public = table.position.public
    if table.can_go_big_gin:
        return _("All eleven cards meld, so tap Big gin.")
    if table.gin_move:
        return _("You have gin! Tap Gin.")
    if public.is_fiftieth_card:
        return _("Lift a marked card, and tap Knock.")
    if public.is_last_turn and table.can_knock:
        return _("This is your last turn: knock now, or the hand may be dead.")
    return _("Last turn: no card can knock.") if public.is_last_turn else ""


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


def _how_to_discard(can_knock: bool, is_first_turn: bool) -> str:
    if can_knock:
        return _("You can knock: lift a marked card and tap Knock. Or play on.")
    if is_first_turn:
        return _("Tap a card that you can spare to lift it, then tap the pile to discard it.")
    return _("Lift a card, then tap the pile to discard it.")
