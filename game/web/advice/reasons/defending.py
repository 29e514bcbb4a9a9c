"""The reasons that are about what a discard may give the computer."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from game.coach.advice import Explanation, facts

_MOST_NAMED = 2


def sentences(fact: facts.Fact, explanation: Explanation) -> Iterator[str]:
    match fact:
        case facts.Feeds():
            yield _("The computer took %(cards)s, so it may well want %(other)s.")
        case facts.Unwanted(refused=refused) if len(refused) > _MOST_NAMED:
            yield _("%(Card)s is safer, because the computer did not want related cards.")
        case facts.Unwanted():
            yield _("%(Card)s is safer, because the computer did not want %(cards)s.")
        case facts.Safer(ways=0):
            yield _(
                "%(Card)s is safe: the cards that the computer would need for a meld are gone or "
                "yours."
            )
        case facts.Safer(gone=gone) if gone:
            yield _(
                "%(Card)s is safer: with related cards gone, the computer has fewer ways to make a "
                "meld."
            )
        case facts.Safer(held=held) if held:
            yield _("%(Card)s is safer: you hold cards that the computer would need for a meld.")
        case facts.Safer():
            yield _("%(Card)s is safer: a card near the end of a suit fits fewer runs.")
