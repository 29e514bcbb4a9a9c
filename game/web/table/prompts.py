"""The table's message while a hand is played: what just happened, and what to do now."""

from django.utils.translation import gettext as _

from game.engine.moves import TAKE, Action
from game.engine.position import Position, objection
from game.engine.public import Phase, PublicState
from game.store.snapshot import VISITOR, Snapshot
from game.web.common import move_names
from game.web.common.card_names import the_card
from game.web.table import narration


def prompt(snapshot: Snapshot, declarations: set[str]) -> str:
    position, public = snapshot.position, snapshot.position.public
    is_first_turn = (snapshot.game_number, snapshot.hand_number) == (1, 1) and not any(
        step.seat is VISITOR and step.action is Action.DISCARD for step in public.history
    )
    if not position.new_card:
        return f"{narration.what_the_computer_did(public)} {_how_to_draw(position, is_first_turn)}"
    if public.just_taken:
        event = move_names.told(public.history[-1])
    else:
        event = move_names.drew(VISITOR, position.new_card)
    return f"{event} {_how_to_throw(public, declarations, is_first_turn)}"


def _how_to_draw(position: Position, is_first_turn: bool) -> str:
    public = position.public
    if public.is_fiftieth_card and objection(position, TAKE):
        return _("That last card does not let you knock, so pass.")
    if public.is_fiftieth_card:
        return _("Take that last card and knock, or pass and the hand is dead.")
    if public.phase is Phase.OFFER:
        card = {"card": the_card(public.pile[-1])}
        if is_first_turn:
            return _("Tap %(card)s if it fits your cards, or tap Pass if not.") % card
        return _("Take %(card)s, or pass.") % card
    if public.both_passed:
        return _("Tap the face-down stock to draw.") if is_first_turn else _("Draw from the stock.")
    if is_first_turn:
        return _("Tap it to take it, or tap the stock to draw.")
    return _("Take it, or draw.")


def _how_to_throw(public: PublicState, declarations: set[str], is_first_turn: bool) -> str:
    if "big gin" in declarations:
        return _("All eleven cards meld, so tap Big gin.")
    if "gin" in declarations:
        return _("You have gin! Tap Gin.")
    if public.is_fiftieth_card:
        return _("Lift a marked card, and tap Knock.")
    if public.is_last_turn and declarations:
        return _("This is your last turn: knock now, or the hand may be dead.")
    if public.is_last_turn:
        return _("This is your last turn, and no card lets you knock.")
    if declarations:
        return _("You can knock: lift a marked card and tap Knock. Or play on.")
    if is_first_turn:
        return _("Tap a card that you can spare to lift it, then tap the pile to discard it.")
    return _("Lift a card, then tap the pile to discard it.")
