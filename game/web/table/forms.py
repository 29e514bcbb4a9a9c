"""Reads the table's forms: a move, the order of the player's cards, and a new game's choices."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.engine.cards import Cards, parse_card
from game.engine.moves import Action, Move
from game.engine.rules import MAX_TARGET, ONE_HAND, STANDARD, Rules
from game.opponent.levels import DEFAULT_LEVEL, LEVELS
from game.store import history
from game.store.current_game import SavedGame
from game.web.common.text import LEVEL_TEXTS
from game.web.rules import variants
from game.web.rules.form import RulesForm, WholeNumberField, choice_field
from game.web.table.layout import CardOrder

# These targets have a radio button each. A third button, "other", shows a box for any target.
_LISTED_TARGETS = (str(ONE_HAND), "100")
_DEFAULT_OTHER_TARGET = 250


class UnreadableMoveError(ValueError):
    """The fields do not describe a move. The message is translated, to be shown to the player."""


def read_move(fields: QueryDict) -> Move:
    """Return the move in a form's fields. A Django form would add 5% to the time of every move."""
    # When the player could go gin, Discard and Knock post `ask` and not `action`, to be confirmed.
    action_name = fields.get("action", fields.get("ask", ""))
    card_text = fields.get("card")
    try:
        action = Action(action_name)
    except ValueError:
        raise UnreadableMoveError(_("That is not a move, so nothing was played.")) from None
    try:
        card = parse_card(card_text) if card_text else None
    except ValueError:
        raise UnreadableMoveError(_("That is not a card, so nothing was played.")) from None
    return Move(action, card if action.throws_a_card else None)


def read_order(fields: QueryDict, held: Cards) -> str:
    """Return the `order` field, normalised, or "" unless it lists exactly the held cards."""
    order = CardOrder.parse(fields.get("order", ""))
    return str(order) if Cards.of(order.cards) == held else ""


class NewGameForm(RulesForm):
    levels = {level: LEVEL_TEXTS[level] for level in LEVELS}
    default_level = DEFAULT_LEVEL

    target = WholeNumberField(
        ONE_HAND,
        MAX_TARGET,
        gettext_lazy("The target must be a whole number from 1 to 500, or 0 for one hand."),
    )

    def __init__(self, data: dict[str, Any]) -> None:
        target = str(data.get("target") or ONE_HAND)
        # If the "other" button was chosen, the target is the number in the `points` box.
        super().__init__(data | {"target": data.get("points")} if target == "other" else data)
        error = _("The level must be one of: {values}.")
        self.fields["level"] = choice_field(list(self.levels), error)
        if target == "other":
            error = _("The target must be a whole number from 1 to 500.")
            self.fields["target"] = WholeNumberField(1, MAX_TARGET, error, required=True)

        # The template shows these three values, whether or not the form is valid.
        is_listed = target in _LISTED_TARGETS
        self.shown_target = target if is_listed else "other"
        self.shown_points = data.get("points", _DEFAULT_OTHER_TARGET if is_listed else target)
        self.shown_level = data["level"] if data.get("level") in self.levels else self.default_level

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("hollywood") and self.cleaned_data.get("target", 1) in (0, None):
            self.add_error("target", _("Hollywood needs a game to a target. Choose a longer game."))

    @property
    def chosen_level(self) -> str:
        return str(self.cleaned_data["level"] or self.default_level)


def new_game_data(rules: Rules = STANDARD, level: str = DEFAULT_LEVEL) -> dict[str, Any]:
    """Return the data for a `NewGameForm` that starts a game with these rules and this level."""
    return {"target": rules.target, "level": level, **variants.form_data(rules)}


def last_choices(saved: SavedGame | None) -> dict[str, Any]:
    """Return `NewGameForm` data for another game like the last one that the visitor set up."""
    if not saved:
        return new_game_data()
    game = saved.hand.game
    # A replay has the rules of an old deal, so look at the game that it interrupted.
    chosen = history.past_game(game.interrupted_id) if game.is_replay else saved.snapshot
    return new_game_data(chosen.rules, chosen.level) if chosen else new_game_data()
