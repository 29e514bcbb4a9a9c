"""The words of the exercises in melds and lay-offs."""

from django.utils.translation import gettext_lazy as _

from game.coach.arranging import obvious_way
from game.coach.picking import Ask, Fault, Picking
from game.engine.cards import Cards
from game.engine.melds import Arrangement, arrange
from game.web.common.cards import the_subject
from game.web.common.hands import FaceUpHand, face_up_hand, score_terms, settled_hands
from game.web.common.text import Text
from game.web.exercises.cards import CardsQuestion, Solution, Spread, in_a_row

_QUESTIONS = {
    Ask.SET: _(
        "A set is a meld of three or four cards of the same rank, such as three jacks. "
        "Tap the cards that make a set."
    ),
    Ask.RUN: _(
        "A run is a meld of three or more cards in a row, all of one suit. "
        "Tap the cards that make a run."
    ),
    Ask.DEADWOOD: _(
        "Cards that are in no meld are deadwood. Find the two melds, and tap the rest."
    ),
    Ask.SHARED_CARD: _(
        "A card can be in only one meld, so the 7 of hearts has to choose. "
        "Tap the deadwood, leaving as few points of it as you can."
    ),
    Ask.CHEAPEST: _(
        "These cards can be melded in more than one way. Find the way that leaves the fewest "
        "points, and tap the cards that it leaves out."
    ),
    Ask.LAY_OFF: _(
        "The computer has knocked. You may now lay off: add your deadwood to its melds, where it "
        "stops counting. Tap the card that fits."
    ),
    Ask.CHAIN: _(
        "After the computer knocks, you may lay off your deadwood on its melds, and one card can "
        "make room for another. Tap every card that you can lay off."
    ),
    Ask.UNDERCUT: _(
        "If you end with no more deadwood than the knocker, you win instead: that is an undercut. "
        "Tap every card that you can lay off on the computer's melds."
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
    Ask.CHEAPEST: _("What counts is the points that are left over, and not the size of a meld."),
    Ask.LAY_OFF: _(
        "The knocker scores the difference in deadwood, so your lay-off saved you 9 points."
    ),
    Ask.CHAIN: _("The 8 lengthens the run, and then the 9 fits too. The table does this for you."),
    Ask.UNDERCUT: _("You score the difference and 25 more. That is the risk in every knock."),
}
_FAULTS = {
    Fault.TOO_FEW: _("A meld needs at least three cards."),
    Fault.ACE_IS_LOW: _("An ace is low: it goes next to the 2, and never next to the king."),
    Fault.MIXED_SUITS: _("Those are in a row, but a run has to be all of one suit."),
    Fault.NOT_A_MELD: _("Those cards are neither a set of one rank nor a run in one suit."),
    Fault.MELDED: _("%(Card)s belongs in a meld."),
    Fault.LEFT_OVER: _("The other cards do not all make melds. %(Card)s would be left over."),
    Fault.NOT_CHEAPEST: _("The other cards do make melds, but another way leaves less deadwood."),
    Fault.DOES_NOT_FIT: _("%(Card)s fits none of the computer's melds."),
    Fault.ANOTHER_FITS: _("You can lay off more than that."),
}


def picking_question(exercise: Picking) -> CardsQuestion:
    def slip_in(lifted: Cards) -> str:
        if not (slip := exercise.slip_in(lifted)):
            return ""
        card = slip.card
        return _FAULTS[slip.fault] % {"Card": card and the_subject(card)}

    held, knocker = exercise.held, exercise.knocker
    # Finding the melds is the exercise, unless it is about lay-offs.
    yours = Spread(_("Your cards"), face_up_hand(arrange(held)) if knocker else in_a_row(held))
    above = [_knockers(face_up_hand(arrange(knocker)))] if knocker else []
    return CardsQuestion(_QUESTIONS[exercise.ask], yours, slip_in, _solution(exercise), above)


def _solution(exercise: Picking) -> Solution:
    moral, held = _MORALS[exercise.ask], exercise.held
    if settlement := exercise.settlement:
        knocker, yours = settled_hands(settlement)
        terms = score_terms(settlement, str(_("computer's")), str(_("yours")))
        return Solution(moral, [_knockers(knocker), Spread(_("Your cards"), yours)], terms)
    if exercise.ask is not Ask.CHEAPEST:
        return Solution(moral, [_counted(_("Your cards"), arrange(held))])
    obvious = _counted(_("Taking the longest meld first"), obvious_way(held))
    return Solution(moral, [_counted(_("The cheapest"), arrange(held)), obvious])


def _knockers(side: FaceUpHand) -> Spread:
    return Spread(_("The computer knocked with %(points)s") % {"points": side.deadwood}, side)


def _counted(caption: Text, way: Arrangement) -> Spread:
    values = {"caption": caption, "deadwood": way.deadwood}
    return Spread(_("%(caption)s: %(deadwood)s deadwood") % values, face_up_hand(way))
