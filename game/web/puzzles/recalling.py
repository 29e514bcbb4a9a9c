"""The two questions of the memory puzzle: which cards are gone, and which the computer took."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from game.coach.memory import MemoryPuzzle, Sighting
from game.engine.cards import Cards
from game.engine.melds import arrange
from game.engine.moves import Action
from game.store.snapshot import VISITOR
from game.web.common.hands import face_up_hand
from game.web.exercises.cards import CardsQuestion, Solution, Spread, ungrouped


def questions(puzzle: MemoryPuzzle) -> list[CardsQuestion]:
    hand = [Spread(_("Your hand"), face_up_hand(arrange(puzzle.held)))]

    def question(
        prompt: str, moral: str, among: Cards, answer: Cards, fact: Callable[[list[Sighting]], str]
    ) -> CardsQuestion:
        def error_in(lifted: Cards) -> str:
            if lifted - answer:
                return _("Not all of those. Try again, or watch the hand once more.")
            return _("Those are right, but there is more to lift.") if answer - lifted else ""

        notes = [(fact(puzzle.sightings(card)), card) for card in among]
        choices = Spread(_("Choose from these"), ungrouped(among))
        return CardsQuestion(
            prompt, choices, error_in, Solution(moral, hand, card_notes=notes), hand
        )

    return [
        question(
            _("Each of these would meld. Lift the ones that are gone, buried in the pile."),
            _("A buried card never comes back, so do not wait for it."),
            puzzle.needed,
            puzzle.gone,
            _where_it_is,
        ),
        question(
            _("The computer could have taken any of these. Lift the ones that it took."),
            _("The cards that it takes are the best clue to what it collects."),
            puzzle.offered,
            puzzle.taken,
            _if_taken,
        ),
    ]


def _where_it_is(sightings: list[Sighting]) -> str:
    if not sightings:
        return _("Not seen yet, so it may still come.")
    last = sightings[-1]
    if last.seat is None:
        return _("Gone: it was turned up at the deal.")
    if last.seat is VISITOR:
        return _("Gone: you discarded it in turn %(turn)s.") % {"turn": last.round}
    return _("Gone: the computer discarded it in turn %(turn)s.") % {"turn": last.round}


def _if_taken(sightings: list[Sighting]) -> str:
    for sighting in sightings:
        if sighting.action is Action.TAKE and sighting.seat is not VISITOR:
            return _("The computer took it in turn %(turn)s.") % {"turn": sighting.round}
    return _("The computer did not take it.")
