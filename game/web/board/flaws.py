"""Why a position is impossible, in a sentence that names its cards."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.engine.notation.sketch import Flaw, Sketch, SketchError
from game.web.common.cards import the_cards

_SENTENCES = {
    # Translators: in these, `cards` is one card or a list of them, in the form of an object.
    Flaw.IN_TWO_PLACES: gettext_noop("You have put %(cards)s in two places."),
    Flaw.HAND_SIZE: gettext_noop(
        "A hand has ten cards, or eleven before a discard, and this one has %(n)s."
    ),
    Flaw.NO_TOP: gettext_noop("Add the face-up card, or an eleventh card if you have drawn."),
    Flaw.TOO_MANY_TAKEN: gettext_noop("The other side has ten cards, so it cannot hold %(cards)s."),
    Flaw.TOO_MANY_GONE: gettext_noop(
        "With %(n)s cards in the pile, the stock has run out and the hand is over."
    ),
    Flaw.NOT_THE_ELEVENTH: gettext_noop(
        "You cannot have just picked up %(cards)s. That must be one card, in a hand of eleven."
    ),
    Flaw.NO_KNOCK_WITH_THE_LAST: gettext_noop(
        "The last discard may be taken only to knock, and you cannot knock with %(cards)s."
    ),
    Flaw.NOT_AN_OFFER: gettext_noop(
        "At the opening offer you have ten cards, and no card is gone or taken yet."
    ),
    Flaw.NO_UPCARD: gettext_noop("These rules depend on the first upcard, so add that."),
    Flaw.UPCARD_NOT_DEALT: gettext_noop("The eleven-card deal has no upcard and no opening offer."),
    Flaw.WRONG_THROWER: gettext_noop(
        "Check who threw %(cards)s. Nobody takes their own discard, and you did not throw last."
    ),
    Flaw.NOT_IN_THE_ORDER: gettext_noop("Add %(cards)s to the order of play, or empty that box."),
    Flaw.OUT_OF_ORDER: gettext_noop(
        "The order of play cannot have left %(cards)s there. Correct it, or empty that box."
    ),
    Flaw.GAME_OVER: gettext_noop("Both scores must be under the target of %(target)s."),
}


def why_impossible(error: SketchError, sketch: Sketch) -> str:
    values = {"cards": the_cards(error.cards), "n": len(error.cards), "target": sketch.rules.target}
    return _(_SENTENCES[error.flaw]) % values
