"""The form for a new game, which starts from the visitor's last choices."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.engine.rules import MAX_TARGET, ONE_HAND, STANDARD, Rules
from game.guards import limits
from game.models import Player
from game.opponent.levels import DEFAULT_LEVEL, LEVELS
from game.web.common.text import LEVEL_TEXTS
from game.web.rules import variants
from game.web.rules.form import RulesForm, WholeNumberField, one_of

_USUAL_TARGET = 100


def fields_for(rules: Rules = STANDARD, level: str = DEFAULT_LEVEL) -> dict[str, Any]:
    """What the form sends to deal a game like this one."""
    return {"target": rules.target, "level": level, **variants.fields_for(rules)}


def count_new_game(request: HttpRequest, player: Player | None) -> None:
    if not player:
        limits.VISITORS.spend(request)
    limits.GAMES.spend(request)


class NewGameForm(RulesForm):
    levels = {level: LEVEL_TEXTS[level] for level in LEVELS}
    default_level = DEFAULT_LEVEL

    target = WholeNumberField(
        ONE_HAND,
        MAX_TARGET,
        gettext_lazy("The target must be a whole number from 1 to 500, or 0 for one hand."),
    )

    def __init__(self, fields: dict[str, Any]) -> None:
        # The page has three lengths to choose from, and "other" has its number in a box of its own.
        target = str(fields.get("target") or ONE_HAND)
        self.length = target if target in (str(ONE_HAND), str(_USUAL_TARGET)) else "other"
        self.points = fields.get("points", target if self.length == "other" else 250)
        self.shown_level = (
            level if (level := fields.get("level")) in self.levels else self.default_level
        )
        is_other = target == "other"
        super().__init__(fields | {"target": fields.get("points")} if is_other else fields)
        self.fields["level"] = one_of(list(self.levels), _("The level must be one of: {values}."))
        if is_other:
            error = _("The target must be a whole number from 1 to 500.")
            self.fields["target"] = WholeNumberField(1, MAX_TARGET, error, required=True)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("hollywood") and self.cleaned_data.get("target", 1) in (0, None):
            self.add_error("target", _("Hollywood needs a game to a target. Choose a longer game."))

    @property
    def chosen_level(self) -> str:
        return str(self.cleaned_data["level"] or self.default_level)
