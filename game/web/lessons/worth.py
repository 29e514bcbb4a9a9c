"""The measured worth of a principle or a tip, in words. Each verdict follows from the figures."""

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from game.opponent.principles.worth import Gain, Worth

# A figure with a smaller margin of error than this is given to one decimal place.
_SMALL_MARGIN = 2
# Advice that changed no hand has a margin of 0, but the sample rules out no less than this.
_FINEST = 0.2


def in_a_long_game(worth: Worth) -> str:
    return _worded(
        worth.points_in_ten_hands,
        # Translators: in these six, a number is 2 or more, or else has a decimal.
        gain=_("You gain about %(amount)s points every ten hands, give or take %(margin)s."),
        loss=_("You lose about %(amount)s points every ten hands, give or take %(margin)s."),
        unclear=_("No clear difference: at most %(most)s points every ten hands."),
    )


def in_single_hands(worth: Worth) -> str:
    return _worded(
        worth.wins_in_a_hundred,
        gain=_("You win about %(amount)s more hands in 100, give or take %(margin)s."),
        loss=_("You win about %(amount)s fewer hands in 100, give or take %(margin)s."),
        unclear=_("No clear difference: at most %(most)s hands in 100."),
    )


def verdict(worth: Worth) -> str:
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


def _worded(figure: Gain, gain: str, loss: str, unclear: str) -> str:
    amount, margin = abs(figure.amount), figure.margin
    numbers = {"amount": amount, "margin": margin, "most": max(amount + margin, _FINEST)}
    places = 1 if margin < _SMALL_MARGIN else 0
    sentence = {1: gain, -1: loss, 0: unclear}[figure.sign]
    return sentence % {name: floatformat(number, f"{places}g") for name, number in numbers.items()}
