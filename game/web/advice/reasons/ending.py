"""The reasons that are about ending a hand."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.coach.advice import Explanation, facts
from game.engine.moves import TAKE

_WAITING = facts.UndercutRisk, facts.WaitForGin
_WORTH_A_MENTION, _A_CLEAR_GAP = 0.05, 0.03


def knocking(fact: facts.Fact, explanation: Explanation) -> Iterator[str]:
    if isinstance(fact, facts.EnoughToWin):
        yield _need(fact.need)
    match fact:
        case facts.KnockWins() | facts.EnoughToWin() if fact.chance - fact.instead < _A_CLEAR_GAP:
            yield _("A knock now wins this hand %(chance)s%% of the time.")
        case facts.KnockWins() | facts.EnoughToWin():
            yield _(
                "A knock now wins this hand %(chance)s%% of the time, and playing on only "
                "%(instead)s%%."
            )
        case facts.AllowsKnock():
            yield _("You can then knock with %(deadwood)s.")
        case facts.NearerKnock(instead=0):
            yield ngettext(
                "Then %(cards)s unseen card would let you knock next turn. Otherwise none would.",
                "Then %(cards)s unseen cards would let you knock next turn. Otherwise none would.",
                fact.cards,
            )
        case facts.NearerKnock():
            yield ngettext(
                "Then %(cards)s unseen card would let you knock next turn, instead of %(instead)s.",
                "Then %(cards)s unseen cards would let you knock next turn, instead of "
                "%(instead)s.",
                fact.cards,
            )
        case facts.UndercutRisk(risk=risk) if risk < _WORTH_A_MENTION:
            yield _("You could knock with %(deadwood)s, but a bonus is within reach.")
        case facts.UndercutRisk():
            yield _("A knock with %(deadwood)s would be undercut %(risk)s%% of the time.")
        case facts.WaitForGin():
            yield ngettext(
                "You could knock with %(deadwood)s, but %(helps)s unseen card gives you gin.",
                "You could knock with %(deadwood)s, but %(helps)s unseen cards give you gin.",
                len(fact.helps),
            )
    if isinstance(fact, _WAITING) and fact.undercut + fact.gin >= _WORTH_A_MENTION:
        yield _("Waiting wins by gin %(gin)s%% of the time, and by an undercut %(undercut)s%%.")


def _need(points: int) -> str:
    if points == 1:
        return _("Any win takes the game.")
    return ngettext(
        "You need just %(need)s point for the game.",
        "You need just %(need)s points for the game.",
        points,
    )


def going_gin(fact: facts.Fact, explanation: Explanation) -> Iterator[str]:
    match fact:
        case facts.Gin(is_big=True):
            yield _("All eleven cards meld.")
        case facts.Gin() if explanation.move == TAKE:
            yield _("That gives you gin.")
        case facts.Gin():
            yield _("Gin earns a bonus of %(bonus)s, and cannot be undercut.")
        case facts.NearerGin(instead=0):
            yield ngettext(
                "Then %(helps)s unseen card would give you gin. Otherwise none would.",
                "Then %(helps)s unseen cards would give you gin. Otherwise none would.",
                len(fact.helps),
            )
        case facts.NearerGin():
            yield ngettext(
                "Then %(helps)s unseen card would give you gin, instead of %(instead)s.",
                "Then %(helps)s unseen cards would give you gin, instead of %(instead)s.",
                len(fact.helps),
            )
