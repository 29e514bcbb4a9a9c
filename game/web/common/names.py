"""What the levels, moves, outcomes and days are called."""

from datetime import date
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.engine.moves import Action
from game.engine.scoring import Outcome
from game.web.common.text import Text


class LevelText(NamedTuple):
    name: Text
    description: Text


LEVEL_TEXTS = {
    "gentle": LevelText(
        gettext_lazy("Gentle"), gettext_lazy("A relaxed player, good to learn with")
    ),
    "steady": LevelText(gettext_lazy("Steady"), gettext_lazy("A sound club player")),
    "sharp": LevelText(gettext_lazy("Sharp"), gettext_lazy("A strong player who goes by the book")),
    "expert": LevelText(gettext_lazy("Expert"), gettext_lazy("Very hard to beat over a long game")),
}
ACTION_NAMES = {
    Action.PASS: gettext_lazy("Pass"),
    Action.TAKE: gettext_lazy("Take"),
    Action.DRAW: gettext_lazy("Draw"),
    Action.DISCARD: gettext_lazy("Discard"),
    Action.KNOCK: gettext_lazy("Knock"),
}
OUTCOME_NAMES = {
    Outcome.GIN: pgettext_lazy("how a hand ended", "gin"),
    Outcome.KNOCK: pgettext_lazy("how a hand ended", "knock"),
    Outcome.UNDERCUT: pgettext_lazy("how a hand ended", "undercut"),
    Outcome.DEAD: pgettext_lazy("how a hand ended", "dead"),
}


def level_name(level: str) -> str:
    """A damaged game may name a level that does not exist."""
    return str(LEVEL_TEXTS[level].name) if level in LEVEL_TEXTS else ""


def game_length(target: int) -> str:
    return _("Game to %(target)s") % {"target": target} if target else _("One hand")


def day_name(day: date | None) -> str:
    """A damaged game may have no day."""
    # Translators: this is a format of Django's for a date such as 25 Dec 2026.
    return date_format(day, _("j M Y")) if day else ""
