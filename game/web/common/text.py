"""The game's values as translated text: levels, outcomes, numbers, dates, moves and refusals."""

from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, pgettext_lazy

from game.engine.cards import Card
from game.engine.moves import Action, Seat, Step
from game.engine.notation.typed import Problem, UnreadableCardsError
from game.engine.refusals import Reason, Refusal
from game.engine.scoring import Outcome
from game.store.snapshot import VISITOR
from game.web.common.cards import the_card, the_subject

# `Text` is the type of a string that may be a lazy translation. django-stubs, which defines that
# type, is not installed in production.
if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    Text = StrOrPromise
else:
    Text = object


class LevelText(NamedTuple):
    name: Text
    description: Text


LEVEL_TEXTS = {
    "gentle": LevelText(
        gettext_lazy("Gentle"), gettext_lazy("A relaxed player, good to learn with")
    ),
    "steady": LevelText(gettext_lazy("Steady"), gettext_lazy("A sound club player")),
    "sharp": LevelText(gettext_lazy("Sharp"), gettext_lazy("A strong player who goes by the book")),
    "expert": LevelText(gettext_lazy("Expert"), gettext_lazy("Very hard to beat over a long game")),
}
ACTION_NAMES = {
    Action.PASS: gettext_lazy("Pass"),
    Action.TAKE: gettext_lazy("Take"),
    Action.DRAW: gettext_lazy("Draw"),
    Action.DISCARD: gettext_lazy("Discard"),
    Action.KNOCK: gettext_lazy("Knock"),
}
OUTCOME_NAMES = {
    Outcome.GIN: pgettext_lazy("how a hand ended", "gin"),
    Outcome.KNOCK: pgettext_lazy("how a hand ended", "knock"),
    Outcome.UNDERCUT: pgettext_lazy("how a hand ended", "undercut"),
    Outcome.DEAD: pgettext_lazy("how a hand ended", "dead"),
}
_REFUSALS = {
    Reason.HAND_OVER: gettext_noop("This hand is over."),
    Reason.NOT_YOUR_TURN: gettext_noop("It is not your turn."),
    Reason.MUST_TAKE_OR_PASS: gettext_noop("First take the upcard, or pass."),
    Reason.MUST_DRAW: gettext_noop("You both passed, so you must draw from the stock."),
    Reason.MUST_TAKE_OR_DRAW: gettext_noop("First take the top discard, or draw from the stock."),
    Reason.MUST_DISCARD: gettext_noop("You have eleven cards, so discard one."),
    Reason.NO_CARD_NAMED: gettext_noop("First choose the card to discard."),
    Reason.NOT_HELD: gettext_noop("You do not hold %(card)s."),
    Reason.JUST_TAKEN: gettext_noop("You just took %(card)s, so it cannot go back this turn."),
    Reason.OVER_THE_LIMIT: gettext_noop(
        "That leaves %(number)s deadwood, and a knock needs %(limit)s or less."
    ),
    Reason.NOT_GIN: gettext_noop("That leaves %(number)s deadwood, and only gin ends this hand."),
    Reason.FIFTIETH_ONLY_TO_KNOCK: gettext_noop(
        "The last discard may be taken only to knock, so take it or pass."
    ),
    Reason.FIFTIETH_CANNOT_KNOCK: gettext_noop("%(Card)s would not let you knock, so pass."),
    Reason.FIFTIETH_MUST_KNOCK: gettext_noop("You took the last discard, so you must knock."),
    Reason.REPEATED: gettext_noop("%(Card)s is there twice."),
    Reason.IN_BOTH_HANDS: gettext_noop("%(Card)s is in both hands."),
    Reason.NOT_A_MELD: gettext_noop("Only sets and runs of the knocker's cards can be laid down."),
    Reason.KNOCKER_SIZE: gettext_noop("The knocker needs 10 cards, not %(number)s."),
    Reason.DEFENDER_SIZE: gettext_noop("The defender needs 10 cards, not %(number)s."),
    Reason.KNOCKER_OVER_THE_LIMIT: gettext_noop(
        "The knocker has %(number)s deadwood, and a knock needs %(limit)s or less."
    ),
    Reason.KNOCKER_NOT_GIN: gettext_noop(
        "The knocker has %(number)s deadwood, and only gin ends this hand."
    ),
    Reason.KNOCKER_NOT_BIG_GIN: gettext_noop(
        "The knocker has 11 cards, and they do not all meld for big gin."
    ),
}
_TYPED_CARD_ERRORS = {
    Problem.TOO_LONG: gettext_noop("That is more than 1,000 characters."),
    Problem.TOO_MANY: gettext_noop("That is far more cards than a hand holds."),
    Problem.TOO_MUCH_WORK: gettext_noop(
        "That is too much to work out. Write only cards, as in 7♥ 10♠."
    ),
    Problem.NOT_A_CARD: gettext_noop(
        "“%(words)s” is not a card. Write a rank and a suit, as in 7♥ or ten of spades."
    ),
    Problem.NO_SUIT: gettext_noop("“%(words)s” has no suit. Add one, as in 7 8 9 of hearts."),
    Problem.NO_RANK: gettext_noop("“%(words)s” has no rank. Add one, as in 7 of hearts."),
    Problem.AMBIGUOUS: gettext_noop(
        "“%(words)s” can be read in two ways. Write each card out, as in 7♥ 8♥ 9♥."
    ),
    Problem.NOT_A_RUN: gettext_noop(
        "“%(words)s” is not a run. Give two ends in one suit, as in 7 to 9 of hearts."
    ),
    Problem.NOT_A_MELD: gettext_noop(
        "“%(words)s” is in brackets, but is neither a set nor a run. Put brackets round melds only."
    ),
}


def level_name(level: str) -> str:
    """Return the name of a level of the computer, or "" if a damaged game names an unknown one."""
    return str(LEVEL_TEXTS[level].name) if level in LEVEL_TEXTS else ""


def game_length(target: int) -> str:
    return _("Game to %(target)s") % {"target": target} if target else _("One hand")


def day_name(day: date | None) -> str:
    """Return a date in the language's short format, or "" for a damaged game that has no date."""
    # Translators: this is a format of Django's for a date such as 25 Dec 2026.
    return date_format(day, _("j M Y")) if day else ""


def decimal(number: float) -> str:
    """Format a number to one decimal place, with the language's decimal separator."""
    return number_format(f"{number:.1f}")


def why_unreadable(error: UnreadableCardsError) -> str:
    """Return a sentence that says why the cards that a player typed could not be parsed."""
    return _(_TYPED_CARD_ERRORS[error.problem]) % {"words": error.words}


def why_refused(refusal: Refusal) -> str:
    """Return a sentence that says why the engine refused a move, or refused to score a hand."""
    reason, card, number, limit = refusal
    names = {"card": the_card(card), "Card": the_subject(card)} if card else {}
    return _(_REFUSALS[reason]) % {"number": number, "limit": limit, **names}


def describe_move(step: Step, deadwood: int = 0) -> str:
    """Return a sentence for a move as both players saw it. `deadwood` is needed for a knock."""
    is_yours = step.seat is VISITOR
    match step.action:
        case Action.PASS:
            sentence = _("You passed.") if is_yours else _("The computer passed.")
        case Action.DRAW if is_yours:
            sentence = _("You drew from the stock.")
        case Action.DRAW:
            sentence = _("The computer drew from the stock.")
        case Action.TAKE:
            sentence = _("You took %(card)s.") if is_yours else _("The computer took %(card)s.")
        case Action.DISCARD if is_yours:
            sentence = _("You discarded %(card)s.")
        case Action.DISCARD:
            sentence = _("The computer discarded %(card)s.")
        case Action.KNOCK:
            sentence = _knock_sentence(is_yours, step.card, deadwood)
    return sentence % {"card": step.card and the_card(step.card), "deadwood": deadwood}


def describe_draw(seat: Seat, card: Card) -> str:
    sentence = _("You drew %(card)s.") if seat is VISITOR else _("The computer drew %(card)s.")
    return sentence % {"card": the_card(card)}


def _knock_sentence(is_yours: bool, card: Card | None, deadwood: int) -> str:
    if not card:
        return _("You went big gin.") if is_yours else _("The computer went big gin.")
    if is_yours and deadwood:
        return _("You discarded %(card)s and knocked with %(deadwood)s.")
    if is_yours:
        return _("You discarded %(card)s and went gin.")
    if deadwood:
        return _("The computer discarded %(card)s and knocked with %(deadwood)s.")
    return _("The computer discarded %(card)s and went gin.")
