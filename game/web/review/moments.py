"""A finished hand, move by move, with what the coach made of it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.review import Played
from game.engine.cards import Card
from game.engine.melds import deadwood
from game.engine.moves import Action, Step
from game.engine.public import Phase
from game.store.snapshot import COMPUTER, VISITOR, RevealedHand
from game.web.advice.chart import Chart, Series, chart
from game.web.advice.combinations import in_combinations
from game.web.advice.finding import Finding, finding_on
from game.web.common import move_names
from game.web.common.showdown import Side, Term
from game.web.table import narration
from game.web.table.result import face_up


@dataclass(frozen=True)
class Moment:
    """The table as a move is made, or, after the last one, the result."""

    number: int
    sentence: str
    you: Side
    computer: Side
    after_throw: tuple[int | None, int | None]
    """By seat, the deadwood that this move's discard leaves."""
    top_discard: Card | None
    stock_count: int
    tags: dict[Card, str]
    terms: list[Term]
    finding: Finding | None
    """There is one for each of the visitor's own moves."""


@dataclass(frozen=True)
class Outline:
    """What happened in a hand, with no judgement of it."""

    hand_id: int
    game_id: int
    ending: str
    sentences: list[str]
    has_target: bool
    chart: Chart

    @property
    def last_number(self) -> int:
        return len(self.sentences) + 1


def outline_of(revealed: RevealedHand) -> Outline:
    public = revealed.positions[-1][VISITOR].public
    return Outline(
        hand_id=revealed.hand_id,
        game_id=revealed.game_id,
        ending=ending_of(revealed),
        sentences=sentences_of(revealed),
        has_target=bool(public.rules.target),
        chart=_deadwood_chart(revealed, public.history),
    )


def moment_of(revealed: RevealedHand, outline: Outline, number: int) -> Moment:
    both, tags, then, finding = revealed.positions[number - 1], {}, {}, None
    if both[VISITOR].public.phase is Phase.OVER:
        (you, computer, terms), sentence = face_up(revealed.showdown), outline.ending
    else:
        step = revealed.positions[number][VISITOR].public.history[-1]
        if step.seat is VISITOR:
            finding = finding_on(Played(Advice(both[VISITOR], revealed.level), step.move))
        # The card that the sentence names is shown in the hand: just picked up, or about to go.
        if step.action.picks_up_a_card:
            both = revealed.positions[number]
        elif step.card:
            then = {step.seat: deadwood(both[step.seat].held - step.card)}
        marked = (
            (None if step.card else both[step.seat].new_card, "new"),
            (finding.hint.move.card if finding and finding.is_mistake else None, "better"),
            (step.card, "taken" if step.action is Action.TAKE else "thrown"),
        )
        you, computer = (in_combinations(position.held) for position in both)
        terms, sentence = [], outline.sentences[number - 1]
        tags = {card: tag for card, tag in marked if card}
    public = both[VISITOR].public
    return Moment(
        number=number,
        sentence=sentence,
        you=you,
        computer=computer,
        after_throw=(then.get(VISITOR), then.get(COMPUTER)),
        top_discard=public.pile[-1] if public.pile else None,
        stock_count=public.stock_count,
        tags=tags,
        terms=terms,
        finding=finding,
    )


def sentences_of(revealed: RevealedHand) -> list[str]:
    sentences = []
    for both in revealed.positions[1:]:
        step = both[VISITOR].public.history[-1]
        mover = both[step.seat]
        if step.action is Action.DRAW and mover.new_card:
            sentences.append(move_names.drew(step.seat, mover.new_card))
        else:
            sentences.append(move_names.told(step, deadwood(mover.held)))
    return sentences


def ending_of(revealed: RevealedHand) -> str:
    public, result = revealed.positions[-1][VISITOR].public, revealed.result
    ending = narration.how_it_ended(public, revealed.showdown)
    if result.winner is None:
        return ending
    is_yours = result.winner is VISITOR
    scored = _("You scored %(points)s.") if is_yours else _("The computer scored %(points)s.")
    return " ".join([ending, scored % {"points": result.points}])


def _deadwood_chart(revealed: RevealedHand, steps: tuple[Step, ...]) -> Chart:
    series, spoken = [], {}
    for seat, name, style in ((VISITOR, _("You"), "main"), (COMPUTER, _("Computer"), "other")):
        after = zip(revealed.positions[1:], steps, strict=True)
        turns = [both for both, step in after if step.seat is seat and step.action.throws_a_card]
        points = [deadwood(both[seat].held) for both in (revealed.positions[0], *turns)]
        series.append(Series(name, style, list(enumerate(points))))
        spoken[style] = ", ".join(map(str, points))
    description = _("Deadwood at the deal and after each turn. You: %(main)s. Computer: %(other)s.")
    return chart(description % spoken, series)
