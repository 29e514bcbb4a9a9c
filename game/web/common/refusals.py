"""Why something was refused, in a sentence for the player."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.engine.notation.typed import Problem, TypedError
from game.engine.refusals import Reason, Refusal
from game.web.common.card_names import the_card, the_subject

_SENTENCES = {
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
_PROBLEMS = {
    Problem.TOO_LONG: gettext_noop("That is more than 1,000 characters."),
    Problem.TOO_MANY: gettext_noop("That is far more cards than a hand holds."),
    Problem.TOO_HARD: gettext_noop("That is too much to work out. Write only cards, as in 7♥ 10♠."),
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


def why_unread(error: TypedError) -> str:
    return _(_PROBLEMS[error.problem]) % {"words": error.words}


def why_refused(refusal: Refusal) -> str:
    reason, card, number, limit = refusal
    names = {"card": the_card(card), "Card": the_subject(card)} if card else {}
    return _(_SENTENCES[reason]) % {"number": number, "limit": limit, **names}
