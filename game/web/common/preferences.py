"""A visitor's settings: a set of words, stored in a cookie and set as classes on the page.

They belong to a device, as large print does, and need no row in the database.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from django.http import HttpRequest, HttpResponse

from game.web.common.cookies import keep_in_cookie

COOKIE = "settings"


class Preference(StrEnum):
    """Each departs from a default. These words are stored in browsers: never rename one."""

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


def among(words: Iterable[str]) -> tuple[Preference, ...]:
    chosen = set(words)
    return tuple(preference for preference in Preference if preference in chosen)


def of(request: HttpRequest) -> tuple[Preference, ...]:
    cookie = request.COOKIES.get(COOKIE)
    return among(cookie.split(".")) if cookie else ()


def save(response: HttpResponse, preferences: Sequence[Preference]) -> None:
    keep_in_cookie(response, COOKIE, ".".join(preferences))
