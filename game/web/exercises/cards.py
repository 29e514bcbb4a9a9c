"""A question that is answered by selecting cards, and the wording of the exercises in melds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from game.coach.arranging import longest_meld_first
from game.coach.meld_exercises import Fault, MeldExercise, Task
from game.engine.cards import Card, Cards
from game.engine.melds import Arrangement, arrange
from game.web.common.cards import the_subject
from game.web.common.hands import (
    CardGroup,
    FaceUpHand,
    ScoreTerm,
    face_up_hand,
    score_terms,
    settled_hands,
    sorted_cards,
)
from game.web.common.text import Text


class Spread(NamedTuple):
    """A row of face-up cards with a caption."""

    caption: Text
    hand: FaceUpHand


class Solution(NamedTuple):
    explanation: Text
    spreads: Sequence[Spread]
    score_terms: Sequence[ScoreTerm] = ()
    card_notes: Sequence[tuple[str, Card]] = ()


class CardsQuestion(NamedTuple):
    prompt: Text
    choices: Spread
    """The cards to choose from. Any that are shown in a meld cannot be selected."""
    error_in: Callable[[Cards], Text]
    """Returns a sentence on what is wrong with a selection of cards, or "" if it is right."""
    solution: Solution
    other_spreads: Sequence[Spread] = ()
    clues: Sequence[tuple[Text, Sequence[Card]]] = ()
    """Captioned rows of small cards, which are shown with both the question and its solution."""


@dataclass(frozen=True)
class CardsAttempt:
    template = "exercises/cards.html"

    question: CardsQuestion
    selected: Cards
    headline: Text = ""
    notice: Text = ""
    is_over: bool = False


def try_cards(question: CardsQuestion, answer: QueryDict) -> CardsAttempt:
    groups = question.choices.hand.groups
    selectable = (card for group in groups if not group.meld for card in group.cards)
    selected = Cards.of(card for card in selectable if str(card) in answer.getlist("card"))
    if "show" in answer:
        return CardsAttempt(question, selected, _("The answer"), is_over=True)
    if "check" not in answer:
        return CardsAttempt(question, selected)
    if not (error := question.error_in(selected)):
        return CardsAttempt(question, selected, _("That is right"), is_over=True)
    if not selected:
        error = _("Tap the cards first, so that they lift, and then tap Check.")
    return CardsAttempt(question, selected, notice=error)


def ungrouped(cards: Cards) -> FaceUpHand:
    """Return the cards as one row sorted by rank, with no meld outlined."""
    return FaceUpHand([CardGroup(sorted_cards(cards))], cards.points)


_PROMPTS = {
    Task.FIND_SET: _(
        "A set is a meld of three or four cards of the same rank, such as three jacks. "
        "Tap the cards that make a set."
    ),
    Task.FIND_RUN: _(
        "A run is a meld of three or more cards in a row, all of one suit. "
        "Tap the cards that make a run."
    ),
    Task.FIND_DEADWOOD: _(
        "Cards that are in no meld are deadwood. Find the two melds, and tap the rest."
    ),
    Task.PLACE_SHARED_CARD: _(
        "A card can be in only one meld, so the 7 of hearts has to choose. "
        "Tap the deadwood, leaving as few points of it as you can."
    ),
    Task.FIND_LEAST_DEADWOOD: _(
        "These cards can be melded in more than one way. Find the way that leaves the fewest "
        "points, and tap the cards that it leaves out."
    ),
    Task.LAY_OFF: _(
        "The computer has knocked. You may now lay off: add your deadwood to its melds, where it "
        "stops counting. Tap the card that fits."
    ),
    Task.LAY_OFF_CHAIN: _(
        "After the computer knocks, you may lay off your deadwood on its melds, and one card can "
        "make room for another. Tap every card that you can lay off."
    ),
    Task.UNDERCUT: _(
        "If you end with no more deadwood than the knocker, you win instead: that is an undercut. "
        "Tap every card that you can lay off on the computer's melds."
    ),
}
_EXPLANATIONS = {
    Task.FIND_SET: _("Three 8s are a set. Two kings are only a pair, which is not a meld."),
    Task.FIND_RUN: _(
        "The 4, 5 and 6 of diamonds are a run. Queen, king and ace are not: aces are low."
    ),
    Task.FIND_DEADWOOD: _(
        "An ace counts 1, a jack, queen or king 10, and any other card its number. "
        "So this is 1 + 7 + 10."
    ),
    Task.PLACE_SHARED_CARD: _(
        "The run leaves two 7s, which count less than the 8 and the 9. "
        "In a game, the table arranges this for you."
    ),
    Task.FIND_LEAST_DEADWOOD: _(
        "What counts is the points that are left over, and not the size of a meld."
    ),
    Task.LAY_OFF: _(
        "The knocker scores the difference in deadwood, so your lay-off saved you 9 points."
    ),
    Task.LAY_OFF_CHAIN: _(
        "The 8 lengthens the run, and then the 9 fits too. The table does this for you."
    ),
    Task.UNDERCUT: _("You score the difference and 25 more. That is the risk in every knock."),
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


def meld_question(exercise: MeldExercise) -> CardsQuestion:
    def error_in(selected: Cards) -> str:
        if not (error := exercise.error_in(selected)):
            return ""
        return _FAULTS[error.fault] % {"Card": error.card and the_subject(error.card)}

    prompt, explanation = _PROMPTS[exercise.task], _EXPLANATIONS[exercise.task]
    held, yours = exercise.held, _("Your cards")
    if settlement := exercise.settlement:
        caption = _("The computer knocked with %(points)s") % {
            "points": settlement.knocker_deadwood
        }
        knocker, defender = settled_hands(settlement)
        terms = score_terms(settlement, str(_("computer's")), str(_("yours")))
        solution = Solution(explanation, [Spread(caption, knocker), Spread(yours, defender)], terms)
        choices = Spread(yours, face_up_hand(arrange(held)))
        before_layoffs = Spread(caption, face_up_hand(settlement.knocker))
        return CardsQuestion(prompt, choices, error_in, solution, [before_layoffs])
    if exercise.task is Task.FIND_LEAST_DEADWOOD:
        obvious = _with_deadwood(_("Taking the longest meld first"), longest_meld_first(held))
        spreads = [_with_deadwood(_("The cheapest"), arrange(held)), obvious]
    else:
        spreads = [_with_deadwood(yours, arrange(held))]
    choices = Spread(yours, ungrouped(held))
    return CardsQuestion(prompt, choices, error_in, Solution(explanation, spreads))


def _with_deadwood(caption: Text, arrangement: Arrangement) -> Spread:
    values = {"caption": caption, "deadwood": arrangement.deadwood}
    return Spread(_("%(caption)s: %(deadwood)s deadwood") % values, face_up_hand(arrangement))
