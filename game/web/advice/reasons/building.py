"""The reasons that are about building one's own hand."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.coach.advice import Explanation, facts


def throwing(fact: facts.Fact, explanation: Explanation) -> Iterator[str]:
    match fact:
        case facts.BreaksMeld():
            # Translators: in the coach's reasons, `card` is the card advised and `other` the card
            # that it is compared with, as "the 9" or "the 9 of hearts". Both are in the form of an
            # object; `Card` and `Other` begin a sentence as its subject. `instead` is the other
            # move's figure.
            yield _(
                "%(Other)s belongs in a meld. Keeping the meld whole leaves %(deadwood)s deadwood "
                "instead of %(instead)s."
            )
        case facts.HigherCard(is_lone=True):
            yield _(
                "%(Card)s counts more and is far from a meld. You are left with %(deadwood)s "
                "deadwood instead of %(instead)s."
            )
        case facts.HigherCard():
            yield _(
                "%(Card)s counts more, so you are left with %(deadwood)s deadwood instead of "
                "%(instead)s."
            )
        case facts.LiveCards():
            yield _live_cards(fact, comes_out_of_a_meld=len(explanation.facts) > 1)
        case facts.BetterMelds():
            yield _(
                "Both are one card from a meld, but melding %(other)s would leave less deadwood."
            )
        case facts.MoreWays():
            yield _("Neither is near a meld, but %(other)s has more ways left to make one.")
        case facts.OutOfMeld(is_spare=True):
            yield _("Your meld can spare %(card)s.")
        case facts.OutOfMeld(meld=meld) if meld:
            # Translators: `meld_name` is a label, such as "Run, 4 to 6 of spades".
            yield _("This breaks up a meld, but a new one takes its place (%(meld_name)s).")
        case facts.OutOfMeld():
            yield _("That is worth breaking up a meld for.")


def _live_cards(fact: facts.LiveCards, comes_out_of_a_meld: bool) -> str:
    if comes_out_of_a_meld:
        return ngettext(
            "There is %(helps)s card left that would meld %(other)s.",
            "There are %(helps)s cards left that would meld %(other)s.",
            len(fact.helps),
        )
    if fact.instead:
        return ngettext(
            "There is %(helps)s card left that would meld %(other)s, but fewer for %(card)s.",
            "There are %(helps)s cards left that would meld %(other)s, but fewer for %(card)s.",
            len(fact.helps),
        )
    if fact.gone:
        return ngettext(
            "There is %(helps)s card left that would meld %(other)s, but those for %(card)s are "
            "gone.",
            "There are %(helps)s cards left that would meld %(other)s, but those for %(card)s are "
            "gone.",
            len(fact.helps),
        )
    return ngettext(
        "There is %(helps)s card left that would meld %(other)s, but none for %(card)s.",
        "There are %(helps)s cards left that would meld %(other)s, but none for %(card)s.",
        len(fact.helps),
    )


def drawing(fact: facts.Fact, explanation: Explanation) -> Iterator[str]:
    match fact:
        case facts.MakesMeld():
            yield _(
                "That card goes into a meld, and your deadwood can fall from %(instead)s to "
                "%(deadwood)s."
            )
        case facts.LowCard():
            yield _(
                "That makes no meld, but you can then throw %(thrown)s and cut your deadwood from "
                "%(instead)s to %(deadwood)s."
            )
        case facts.Connects():
            yield ngettext(
                "That makes no meld yet, but then %(helps)s unseen card would finish one.",
                "That makes no meld yet, but then %(helps)s different cards would finish one.",
                len(fact.helps),
            )
        case facts.BetterDraw(would_meld=False, helps=helps) if helps:
            yield ngettext(
                "%(Card)s would not go into a meld, but %(helps)s unseen card would.",
                "%(Card)s would not go into a meld, but %(helps)s unseen cards would.",
                len(helps),
            )
        case facts.BetterDraw(would_meld=False):
            yield _("%(Card)s would not go into a meld.")
        case facts.BetterDraw(saves=saves) if saves > 0:
            yield _("%(Card)s would meld, but lower your deadwood by only %(saves)s.")
        case facts.BetterDraw():
            yield _("%(Card)s would meld, but not lower your deadwood.")
