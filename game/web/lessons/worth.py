"""The measured worth of the principles and of popular tips. Each verdict follows from the data."""

from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from game.opponent.principles.worth import Share, Worth

_EVEN = 0.5
# A figure with a smaller margin of error than this is given to one decimal place.
_SMALL_MARGIN = 2


class Wins(NamedTuple):
    """How many more wins in 100 games one player has than another, with a 95% interval."""

    more: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        return self.low > 0 or self.high < 0


def wins_given_up(share: Share) -> Wins:
    """A changed player's shortfall from the half of its games that it would otherwise win."""
    return Wins(*(100 * (_EVEN - won) for won in (share.won, share.high, share.low)))


def in_words(wins: Wins) -> str:
    margin = (wins.high - wins.low) / 2
    places = 1 if margin < _SMALL_MARGIN else 0
    figures = {"wins": abs(wins.more), "margin": margin, "most": max(wins.high, -wins.low)}
    if not wins.is_clear:
        # Translators: in these three, a number of wins is 2 or more, or else has a decimal.
        sentence = _("No clear difference: at most %(most)s wins in 100")
    elif wins.more > 0:
        sentence = _("%(wins)s more wins in 100, give or take %(margin)s")
    else:
        sentence = _("%(wins)s fewer wins in 100, give or take %(margin)s")
    return sentence % {name: floatformat(figure, f"{places}g") for name, figure in figures.items()}


def of_a_principle(without: Worth) -> list[str]:
    """What keeping to a principle brings, in games to 100 and in games of one hand."""
    return [in_words(wins_given_up(share)) for share in without]


def of_a_tip(following: Worth) -> list[str]:
    """What following a tip brings, in games to 100 and in games of one hand."""
    losses = map(wins_given_up, following)
    return [in_words(Wins(-each.more, -each.high, -each.low)) for each in losses]


def verdict_on_a_tip(following: Worth) -> str:
    match [share.high < _EVEN for share in following]:
        case [True, True]:
            return _("The figures contradict this tip.")
        case [True, False]:
            return _("The figures contradict this tip in a game to 100, but not in a single hand.")
        case [False, True]:
            return _("The figures contradict this tip in a single hand, but not in a game to 100.")
    return _("The figures do not contradict this tip.")
