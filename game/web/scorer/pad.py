"""A score pad for two people with real cards. It lives in a cookie, so no name reaches the disk."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, reduce
from itertools import accumulate

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from game.engine.moves import Seat
from game.engine.result import Result
from game.engine.rules import Rules, read_rules
from game.engine.scoring import Outcome
from game.engine.tally import Tally
from game.store.snapshot import ScoredHand
from game.web.common.cookies import set_lasting_cookie
from game.web.table.score_sheet import ScoreSheet, sheet_for

PAD_COOKIE = "pad"
# This many lines always fit in the 4 KB that a browser allows a cookie.
MOST_LINES = 200


@dataclass(frozen=True)
class Pad:
    names: tuple[str, str]
    """The first of them deals the first hand."""
    rules: Rules
    results: tuple[Result, ...] = ()
    numbering: str = field(default="", compare=False)
    """This is new on each pad and after each crossing out, when a number may go to another hand."""

    def with_line(self, number: int, result: Result) -> Pad:
        """Write or rewrite a line."""
        return replace(self, results=(*self.results[: number - 1], result, *self.results[number:]))

    def without_line(self, number: int) -> Pad:
        return replace(self, results=self._all_but(number), numbering=self.stamp)

    def _all_but(self, number: int) -> tuple[Result, ...]:
        return self.results[: number - 1] + self.results[number:]

    def line_named(self, text: str) -> int:
        """The number of a line that the pad has, or else 0."""
        return next((number for number in range(1, self.next_line) if str(number) == text), 0)

    @property
    def next_line(self) -> int:
        return len(self.results) + 1

    @cached_property
    def stamp(self) -> str:
        """This changes with anything on the pad."""
        return salted_hmac(PAD_COOKIE, repr(self)).hexdigest()[:12]

    def stamp_around(self, number: int) -> str:
        """This outlasts a correction of that line, but not a change that could renumber it."""
        return replace(self, results=self._all_but(number)).stamp

    @cached_property
    def winner(self) -> str:
        seat = Tally.of(self.results, self.rules).winner
        return "" if seat is None else self.names[seat]

    @cached_property
    def last_counted(self) -> int:
        """A correction can end the game before the last line."""
        tallies = accumulate(self.results, Tally.after, initial=Tally.of([], self.rules))
        ends = (number for number, tally in enumerate(tallies) if tally.winner is not None)
        return next(ends, len(self.results))

    @property
    def dealer(self) -> str:
        def following(dealer: Seat, result: Result) -> Seat:
            return result.next_dealer(dealer, self.rules)

        return self.names[reduce(following, self.results, Seat.SOUTH)]

    @cached_property
    def sheet(self) -> ScoreSheet:
        numbered = enumerate(self.results, start=1)
        return sheet_for([ScoredHand(0, n, (0, 0), result) for n, result in numbered], self.rules)


def load(request: HttpRequest) -> Pad | None:
    try:
        cookie = request.COOKIES.get(PAD_COOKIE, "")
        # Cookies from earlier releases have no numbering.
        (first, second), rules, lines, *numbering = signing.loads(cookie, salt=PAD_COOKIE)
    except signing.BadSignature:
        return None
    results = (
        Result(Outcome(outcome), None if winner is None else Seat(winner), points)
        for outcome, winner, points in lines
    )
    return Pad((first, second), read_rules(rules), tuple(results), *numbering)


def for_download(request: HttpRequest) -> dict[str, object] | None:
    """All that the browser's pad holds, ready for JSON."""
    if not (pad := load(request)):
        return None
    hands = [
        asdict(each) | {"winner": None if each.winner is None else pad.names[each.winner]}
        for each in pad.results
    ]
    return {"names": pad.names, "rules": asdict(pad.rules), "hands": hands}


def save(response: HttpResponse, pad: Pad | None) -> None:
    """Store the pad in the browser, or with None wipe it."""
    lines = [(each.outcome, each.winner, each.points) for each in pad.results] if pad else []
    contents = pad and [pad.names, asdict(pad.rules), lines, pad.numbering]
    # The cookie has no path of its own, since the pad has an address in each language.
    signed = signing.dumps(contents, salt=PAD_COOKIE, compress=True) if pad else ""
    set_lasting_cookie(response, PAD_COOKIE, signed)
