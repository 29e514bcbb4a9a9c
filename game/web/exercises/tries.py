"""A cookie such as "3.1234rwxxxxxxxx": a puzzle rating, and the first tries in recent sets of ten.

First tries are recorded in a cookie and not in the URL, so that the Back button cannot undo a miss.
"""

import re
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from game.coach.move_puzzles import GRADE_COUNT, SET_SIZE
from game.web.common.cookies import set_lasting_cookie

COOKIE = "puzzles"
RATINGS_PER_GRADE = 2
_STARTING_RATING = 2
_MAX_RATING = RATINGS_PER_GRADE * GRADE_COUNT - 1
_MAX_SETS_KEPT = 3
_RIGHT, _WRONG, _UNTRIED = "rwx"
# A miss costs twice what a right answer gains, so the rating settles where two in three are solved.
_RATING_CHANGES = {_RIGHT: 1, _WRONG: -2, _UNTRIED: 0}
_SEED_AND_RESULTS = re.compile(f"([0-9]{{1,9}})([rwx]{{{SET_SIZE}}})")


class Tries(NamedTuple):
    """The cookie's contents. The field names are also keys in the visitor's downloaded record."""

    rating: int
    tens: dict[int, str]
    """Maps a set's seed to a letter for each puzzle: r for right, w for wrong or x for untried."""

    def right_count(self, seed: int) -> int:
        return self._results(seed).count(_RIGHT)

    def rating_after(self, seed: int, number: int, rating_before: int) -> int:
        """Return `rating_before` adjusted for the first try at this puzzle, if there was one."""
        change = _RATING_CHANGES[self._results(seed)[number - 1]]
        return max(0, min(_MAX_RATING, rating_before + change))

    def with_try(self, seed: int, number: int, is_right: bool) -> "Tries":
        """Return a copy that includes this try, unless the puzzle has been tried before."""
        results = list(self._results(seed))
        if results[number - 1] != _UNTRIED:
            return self
        results[number - 1] = _RIGHT if is_right else _WRONG
        others = [item for item in self.tens.items() if item[0] != seed]
        updated = self._replace(tens=dict([*others, (seed, "".join(results))][-_MAX_SETS_KEPT:]))
        return updated._replace(rating=updated.rating_after(seed, number, self.rating))

    def _results(self, seed: int) -> str:
        return self.tens.get(seed, _UNTRIED * SET_SIZE)


def parse_rating(text: str) -> int:
    """Return the rating in a cookie or a query string, or the starting rating if it is invalid."""
    return {str(rating): rating for rating in range(_MAX_RATING + 1)}.get(text, _STARTING_RATING)


def of(request: HttpRequest) -> Tries:
    rating, _, tens = request.COOKIES.get(COOKIE, "").partition(".")
    results_by_seed = {int(seed): results for seed, results in _SEED_AND_RESULTS.findall(tens)}
    return Tries(parse_rating(rating), results_by_seed)


def save(response: HttpResponse, tries: Tries) -> None:
    tens = (f"{seed}{results}" for seed, results in tries.tens.items())
    set_lasting_cookie(response, COOKIE, ".".join([str(tries.rating), *tens]))
