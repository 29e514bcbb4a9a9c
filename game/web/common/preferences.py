"""A visitor's settings: a set of words that is stored in a cookie and set as classes on <html>.

Settings such as large print belong to a device and not to a player, so the database has none.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from django.http import HttpRequest, HttpResponse

from game.web.common.cookies import set_lasting_cookie

COOKIE = "settings"


class Preference(StrEnum):
    """A change from the default settings. Cookies hold these values, so never rename one."""

    BY_SUIT = "by-suit"
    FOUR_COLOUR = "four-colour"
    JUMBO_DECK = "jumbo-deck"
    LARGE_PRINT = "large-print"
    MOTION_SLOW = "motion-slow"
    MOTION_FAST = "motion-fast"
    MOTION_OFF = "motion-off"
    SOUNDS = "sounds"
    SHOW_PILE = "show-pile"
    SHOW_TAKEN = "show-taken"
    NO_LETTER_KEYS = "no-letter-keys"
    OWN_ORDER = "own-order"
    NO_OUTLINES = "no-outlines"
    TAP_DISCARDS = "tap-discards"
    FELT_BLUE = "felt-blue"
    FELT_RED = "felt-red"
    FELT_GREY = "felt-grey"
    BACK_BLUE = "back-blue"
    BACK_GREEN = "back-green"
    BACK_BLACK = "back-black"


FELT_COLOURS = {Preference.FELT_BLUE, Preference.FELT_RED, Preference.FELT_GREY}


def parse(words: Iterable[str]) -> tuple[Preference, ...]:
    """Return the preferences that the words name, in a fixed order, ignoring unknown words."""
    chosen = set(words)
    return tuple(preference for preference in Preference if preference in chosen)


def of(request: HttpRequest) -> tuple[Preference, ...]:
    cookie = request.COOKIES.get(COOKIE)
    return parse(cookie.split(".")) if cookie else ()


def save(response: HttpResponse, preferences: Sequence[Preference]) -> None:
    set_lasting_cookie(response, COOKIE, ".".join(preferences))
