"""The name of each principle of play, and its rule of thumb in one sentence."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from game.opponent.principles.names import Principle
from game.web.common.text import Text


class PrincipleText(NamedTuple):
    name: Text
    rule: Text


PRINCIPLE_TEXTS = {
    Principle.MAKE_MELDS: PrincipleText(_("Make melds"), _("Make melds, and keep them whole.")),
    Principle.SHED_HIGH_CARDS: PrincipleText(
        _("Shed high cards"), _("When in doubt, shed the higher card.")
    ),
    Principle.KEEP_LIVE_CARDS: PrincipleText(
        _("Keep live cards"), _("Keep cards that can still meld.")
    ),
    Principle.TAKE_ONLY_MELDS: PrincipleText(
        _("Take only what melds"), _("Take a discard only if it clearly helps.")
    ),
    Principle.DONT_FEED: PrincipleText(
        _("Don't feed the other hand"), _("Don't feed what they collect.")
    ),
    Principle.THROW_SAFE_CARDS: PrincipleText(
        _("Throw safe cards"), _("Throw what they are least able to use.")
    ),
    Principle.KNOCK_EARLY: PrincipleText(
        _("Knock early"), _("Aim to knock before they are ready.")
    ),
    Principle.WAIT_FOR_UNDERCUT: PrincipleText(
        _("Wait for the undercut"), _("When they may be low too, let them knock.")
    ),
    Principle.GO_FOR_GIN: PrincipleText(_("Go for gin"), _("Go for gin when it is within reach.")),
    Principle.PLAY_TO_THE_SCORE: PrincipleText(
        _("Play to the score"), _("When a small win is enough, take it.")
    ),
}


def principle_name(principle: Principle | None) -> str:
    """Return a principle's name or, for None, the heading for mistakes that no principle covers."""
    return str(PRINCIPLE_TEXTS[principle].name if principle else _("Finer points"))
