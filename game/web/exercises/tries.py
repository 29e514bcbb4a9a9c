"""How a visitor's puzzles have gone. It is kept in a cookie, so it stays with their browser.

The first try at each of ten puzzles is noted there and not in the address, so Back cannot undo it.
"""

import re
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from game.coach.themed import GRADES, TEN
from game.web.common.cookies import set_lasting_cookie

COOKIE = "puzzles"
# The rating moves up one for a puzzle solved and down two for a miss, and so settles where two
# puzzles in three are solved.
_UP, _DOWN, _STEPS_IN_A_GRADE = 1, 2, 2
FIRST_RATING, _HIGHEST_RATING = _STEPS_IN_A_GRADE, _STEPS_IN_A_GRADE * GRADES - 1
_TENS_KEPT = 3
_RIGHT, _WRONG, _UNTRIED = "rwx"
_TEN = re.compile(f"([0-9]{{1,9}})([rwx]{{{TEN}}})")


class Tries(NamedTuple):
    rating: int
    tens: dict[int, str]
    """By the seed of each of the latest tens: a letter for each puzzle."""

    def was_right(self, seed: int, number: int) -> bool | None:
        """At the first try. None if there has been none."""
        return {_RIGHT: True, _WRONG: False}.get(self._letters(seed)[number - 1])

    def right_in(self, seed: int) -> int:
        return self._letters(seed).count(_RIGHT)

    def after(self, seed: int, number: int, is_right: bool) -> "Tries":
        if self.was_right(seed, number) is not None:
            return self
        letters = list(self._letters(seed))
        letters[number - 1] = _RIGHT if is_right else _WRONG
        others = [each for each in self.tens.items() if each[0] != seed][1 - _TENS_KEPT :]
        return Tries(next_rating(self.rating, is_right), dict([*others, (seed, "".join(letters))]))

    def _letters(self, seed: int) -> str:
        return self.tens.get(seed, _UNTRIED * TEN)


def next_rating(rating: int, is_right: bool | None) -> int:
    change = {True: _UP, False: -_DOWN, None: 0}[is_right]
    return max(0, min(_HIGHEST_RATING, rating + change))


def grade_for(rating: int) -> int:
    return rating // _STEPS_IN_A_GRADE


def read_rating(text: str) -> int:
    return {str(each): each for each in range(_HIGHEST_RATING + 1)}.get(text, FIRST_RATING)


def of(request: HttpRequest) -> Tries:
    rating, _, tens = request.COOKIES.get(COOKIE, "").partition(".")
    return Tries(read_rating(rating), {int(seed): each for seed, each in _TEN.findall(tens)})


def save(response: HttpResponse, tries: Tries) -> None:
    tens = (f"{seed}{letters}" for seed, letters in tries.tens.items())
    set_lasting_cookie(response, COOKIE, ".".join([str(tries.rating), *tens]))
