"""An exercise that is answered by lifting cards: its question, and what an answer is told."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.coach.lessons.picking import Ask, Fault, Picking
from game.engine.cards import Card, Cards
from game.engine.melds import Arrangement, arrange
from game.web.common.card_names import the_subject
from game.web.common.showdown import Side, Term, side_of, sides, sum_of
from game.web.common.text import Text

_QUESTIONS = {
    Ask.SET: _(
        "One kind of meld is a set: three or four cards of the same rank, such as three jacks. "
        "Tap the cards that make a set."
    ),
    Ask.RUN: _(
        "The other kind is a run: three or more cards in a row, all of one suit. "
        "Tap the cards that make a run."
    ),
    Ask.DEADWOOD: _("Cards that are in no meld are deadwood. Find two melds, and tap the rest."),
    Ask.SHARED_CARD: _(
        "A card can be in only one meld, so the 7 of hearts has to choose. "
        "Tap the deadwood, leaving as few points of it as you can."
    ),
    Ask.LAY_OFF: _(
        "The computer has knocked. You may now lay off: add your deadwood to its melds, where it "
        "stops counting. Tap the card that fits."
    ),
    Ask.CHAIN: _("One lay-off can make room for another. Tap every card that you can lay off."),
    Ask.UNDERCUT: _(
        "If you end with no more deadwood than the knocker, you win instead. "
        "That is an undercut. Tap every card that you can lay off."
    ),
}
_MORALS = {
    Ask.SET: _("Three 8s are a set. Two kings are only a pair, which is not a meld."),
    Ask.RUN: _("The 4, 5 and 6 of diamonds are a run. Queen, king and ace are not: aces are low."),
    Ask.DEADWOOD: _(
        "An ace counts 1, a jack, queen or king 10, and any other card its number. "
        "So this is 1 + 7 + 10."
    ),
    Ask.SHARED_CARD: _(
        "The run leaves two 7s, which count less than the 8 and the 9. "
        "In a game, the table arranges this for you."
    ),
    Ask.LAY_OFF: _(
        "The knocker scores the difference in deadwood, so your lay-off saved you 9 points."
    ),
    Ask.CHAIN: _("The 8 lengthens the run, and then the 9 fits too. The table does this for you."),
    Ask.UNDERCUT: _("You score the difference and 25 more. That is the risk in every knock."),
}
_FAULTS = {
    Fault.NOTHING_LIFTED: _("Tap the cards first, so that they lift, and then tap Check."),
    Fault.TOO_FEW: _("A meld needs at least three cards."),
    Fault.ACE_IS_LOW: _("An ace is low: it goes next to the 2, and never next to the king."),
    Fault.MIXED_SUITS: _("Those are in a row, but a run has to be all of one suit."),
    Fault.NOT_A_MELD: _("Those cards are neither a set of one rank nor a run in one suit."),
    Fault.MELDED: _("%(Card)s belongs in a meld."),
    Fault.NOT_MELDED: _("%(Card)s is deadwood too."),
    Fault.NOT_CHEAPEST: _("The other cards do make melds, but another way leaves less deadwood."),
    Fault.DOES_NOT_FIT: _("%(Card)s fits none of the computer's melds."),
    Fault.ANOTHER_FITS: _("There is one more card that you can lay off."),
}


@dataclass(frozen=True)
class Attempt:
    is_right: bool
    words: Text
    """The question or, once it has been answered rightly, what to remember from it."""
    slip: str
    lifted: Cards
    yours: Side
    knocker: Side | None
    terms: list[Term]


def attempt_at(request: HttpRequest, exercise: Picking) -> Attempt:
    held, sent = exercise.held, request.GET.getlist("card")
    lifted = Cards.of(card for card in held if str(card) in sent)
    is_checked, slip = "check" in request.GET, exercise.slip_in(lifted)
    is_right = is_checked and not slip
    # Finding the melds is the exercise, unless it is about lay-offs.
    yours = side_of(arrange(held) if is_right or exercise.knocker else Arrangement((), held))
    knocker, terms = side_of(arrange(exercise.knocker)) if exercise.knocker else None, []
    if is_right and (settlement := exercise.settlement):
        knocker, yours = sides(settlement)
        terms = sum_of(settlement, str(_("computer's")), str(_("yours")))
    return Attempt(
        is_right=is_right,
        words=(_MORALS if is_right else _QUESTIONS)[exercise.ask],
        slip=_worded(*slip) if is_checked and slip else "",
        lifted=lifted,
        yours=yours,
        knocker=knocker,
        terms=terms,
    )


def _worded(fault: Fault, card: Card | None) -> str:
    return _FAULTS[fault] % {"Card": card and the_subject(card)}
