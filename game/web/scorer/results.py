"""Hands from a real table, arranged and scored."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.engine.cards import Card, Cards
from game.engine.melds import arrange, deadwood
from game.engine.moves import Seat
from game.engine.notation.typed import write_hand
from game.engine.refusals import RefusedError
from game.engine.result import Result
from game.engine.rules import HAND_SIZE, Rules
from game.engine.scoring import Outcome, Settlement, settlements
from game.web.common.hands import FaceUpHand, ScoreTerm, face_up_hand, score_terms, settled_hands
from game.web.common.text import why_refused
from game.web.scorer.forms import HandsForm


@dataclass(frozen=True)
class ScoredKnock:
    outcome: Outcome
    points: int
    winner: str
    knocker: FaceUpHand
    defender: FaceUpHand
    terms: list[ScoreTerm]
    boxes: dict[str, str]
    """What to type into the scorer to get this knock alone."""

    def result(self, knocker: Seat) -> Result:
        winner = knocker if self.winner == "knocker" else knocker.other
        return Result(self.outcome, winner, self.points)


@dataclass(frozen=True)
class LoneHand:
    side: FaceUpHand
    best_discard: Card | None
    after_discard: int


@dataclass(frozen=True)
class ScorerAnswer:
    """At most one of these is given. There are several knocks if the layout decides the score."""

    refusal: str = ""
    knocks: tuple[ScoredKnock, ...] = ()
    lone: LoneHand | None = None


def answer_to(form: HandsForm, rules: Rules) -> ScorerAnswer:
    if form.errors:
        return ScorerAnswer(str(next(iter(form.errors.values()))[0]))
    knocker, defender = form.held("knocker"), form.held("defender")
    if not knocker and not defender:
        empty = _("Both hands are empty. Type or tap in some cards first.")
        return ScorerAnswer(empty if "knocker" in form.data else "")
    if not (knocker and defender):
        if len(held := knocker | defender) in (HAND_SIZE, HAND_SIZE + 1):
            return ScorerAnswer(lone=_lone_hand(held))
        sentence = _("A hand has 10 cards, or 11 before its discard, not %(number)s.")
        return ScorerAnswer(sentence % {"number": len(held)})
    if len(knocker) == HAND_SIZE + 1 and not rules.big_gin:
        return ScorerAnswer(_("The knocker needs 10 cards, not 11: leave out the discard."))
    try:
        melds = form.cleaned_data["knocker"].melds
        ways = settlements(knocker, defender, rules, form.first_upcard, melds)
    except RefusedError as error:
        return ScorerAnswer(why_refused(error.refusal))
    return ScorerAnswer(knocks=tuple(_scored_knock(each, form) for each in ways))


def _scored_knock(settlement: Settlement, form: HandsForm) -> ScoredKnock:
    boxes = {
        "knocker": write_hand(form.held("knocker"), settlement.knocker.melds),
        "defender": write_hand(form.held("defender")),
        "upcard": write_hand(form.held("upcard")),
    }
    return ScoredKnock(
        settlement.outcome,
        abs(settlement.points),
        "defender" if settlement.outcome is Outcome.UNDERCUT else "knocker",
        *settled_hands(settlement),
        score_terms(settlement),
        boxes,
    )


def _lone_hand(held: Cards) -> LoneHand:
    discard = min(held, key=lambda card: deadwood(held - card)) if len(held) > HAND_SIZE else None
    return LoneHand(
        face_up_hand(arrange(held)), discard, deadwood(held - discard) if discard else 0
    )
