"""A principle's page: a worked example, how much the principle is worth, and popular tips on it."""

from functools import lru_cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from game.coach.advice import Advice, Comparison
from game.coach.lessons import EXAMPLES
from game.engine.cards import Card, parse_card
from game.opponent.principles.gains import Gain, MeasuredGains, measured_gains
from game.opponent.principles.names import Principle
from game.store import learning
from game.web.advice.hints import Hint
from game.web.advice.principles import PRINCIPLE_TEXTS
from game.web.common import visitor
from game.web.common.text import Text
from game.web.exercises.moves import MoveQuestion
from game.web.lessons.texts import IDEAS


class Tip(NamedTuple):
    """A popular piece of advice, whose worth has been measured in the same way as a principle's."""

    principle: Principle
    saying: Text
    cards: list[Card]
    explanation: Text


def _parse_in_order(codes: str) -> list[Card]:
    return [parse_card(code) for code in codes.split()]


# The keys are those under which game/opponent/principles/worth.json has each tip's measurements.
TIPS = {
    "hold-triangles": Tip(
        Principle.KEEP_LIVE_CARDS,
        _("“Always hold on to a triangle.”"),
        _parse_in_order("7S 7H 8H"),
        _(
            "A triangle is three cards that could become either a set or a run. Four cards would "
            "make a meld here: two sevens, and the 6 and 9 of hearts. We compared keeping "
            "triangles with simply throwing the highest loose card."
        ),
    ),
    "bait": Tip(
        Principle.THROW_SAFE_CARDS,
        _("“Throw a card as bait.”"),
        _parse_in_order("JS QH KH"),
        _(
            "You need the jack of hearts, so you throw the jack of spades. The other player may "
            "then think that jacks are safe, and throw yours. We tried it on a level that "
            "reads your discards."
        ),
    ),
    "always-knock": Tip(
        Principle.GO_FOR_GIN,
        _("“Knock as soon as you can.”"),
        _parse_in_order("3C 4C 5C 8D 8H 8S 9H TH JH 2D"),
        _("These cards may knock. But several cards would give gin, so it is tempting to wait."),
    ),
    "take-on-spec": Tip(
        Principle.TAKE_ONLY_MELDS,
        _("“Take any discard that gives you a pair, or two cards towards a run.”"),
        _parse_in_order("7H 8H"),
        _(
            "If you hold the 7, taking the 8 makes no meld yet, and it costs you a draw. We tried "
            "it in every turn after the first upcard."
        ),
    ),
    "throw-highest": Tip(
        Principle.SHED_HIGH_CARDS,
        _("“Always throw your highest loose card.”"),
        _parse_in_order("QH QS 9D"),
        _("The queens count most. But one more card would meld them, and the 9 has no partner."),
    ),
}


@require_safe
def show(request: HttpRequest, principle: Principle) -> HttpResponse:
    # An old bookmark of this URL may hold an answer to the first exercise, so forward it there.
    if "action" in request.GET:
        return redirect(reverse("lesson", args=[principle, 1], query=request.GET))
    example = _example(principle)
    context = {
        "principle": principle,
        "text": PRINCIPLE_TEXTS[principle],
        "ideas": IDEAS[principle],
        "example": MoveQuestion(example.position),
        "hint": Hint(example),
        "is_finished": principle in learning.finished_lessons(visitor.player(request)),
        "tips": {key: tip for key, tip in TIPS.items() if tip.principle is principle},
        "measured": measured_gains(),
        "describe_points": describe_points,
        "describe_wins": describe_wins,
        "verdict_on_tip": verdict_on_tip,
    }
    return render(request, "lessons/principle.html", context)


@lru_cache
def _example(principle: Principle) -> Comparison:
    return Advice(EXAMPLES[principle].position).hint_about(principle)


def describe_points(worth: MeasuredGains) -> str:
    return _describe(
        worth.points_in_ten_hands,
        # Translators: in these three sentences, and the three about hands in 100, every number is
        # at least 2 or has a decimal.
        gain=_("You gain about %(amount)s points every ten hands, give or take %(margin)s."),
        loss=_("You lose about %(amount)s points every ten hands, give or take %(margin)s."),
        unclear=_("No clear difference: at most %(most)s points every ten hands."),
    )


def describe_wins(worth: MeasuredGains) -> str:
    return _describe(
        worth.wins_in_a_hundred,
        gain=_("You win about %(amount)s more hands in 100, give or take %(margin)s."),
        loss=_("You win about %(amount)s fewer hands in 100, give or take %(margin)s."),
        unclear=_("No clear difference: at most %(most)s hands in 100."),
    )


def verdict_on_tip(worth: MeasuredGains) -> Text:
    match worth.points_in_ten_hands.sign, worth.wins_in_a_hundred.sign:
        case 0, 0:
            return _("It makes no clear difference.")
        case -1, -1:
            return _("This is bad advice.")
        case -1, _:
            return _("This is bad advice in a game to 100.")
        case _, -1:
            return _("This is bad advice in a single hand.")
    return _("This is good advice.")


def _describe(figure: Gain, gain: Text, loss: Text, unclear: Text) -> str:
    """Fill in the sentence for a gain, for a loss, or for a figure within its margin of error."""
    amount, margin = abs(figure.amount), figure.margin
    # Advice that changed no sampled hand has a margin of 0, but could still be worth up to 0.2.
    numbers = {"amount": amount, "margin": margin, "most": max(amount + margin, 0.2)}
    decimal_places = 1 if margin < 2 else 0
    sentence = {1: gain, -1: loss, 0: unclear}[figure.sign]
    return sentence % {name: floatformat(n, f"{decimal_places}g") for name, n in numbers.items()}
