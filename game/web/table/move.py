"""Read a move from a form. A Django form would add a twentieth to the cost of every move."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from game.engine.cards import parse_card
from game.engine.moves import Action, Move


class UnreadableMoveError(ValueError):
    """Its text is a sentence for the player."""


def read_move(sent: QueryDict) -> Move:
    # The page sends its action as `ask` when it wants a second thought before gin is given up.
    name, card_text = sent.get("action", sent.get("ask", "")), sent.get("card")
    try:
        action = Action(name)
    except ValueError:
        raise UnreadableMoveError(_("That is not a move, so nothing was played.")) from None
    try:
        card = parse_card(card_text) if card_text else None
    except ValueError:
        raise UnreadableMoveError(_("That is not a card, so nothing was played.")) from None
    return Move(action, card if action.throws_a_card else None)
