"""A score pad for two people with real cards.

The pad is kept in a signed cookie, so the players' names are never stored on the server. It has
one line for each hand, and the lines are numbered from 1.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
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
# A pad of this many lines always fits in the 4 KB that a browser allows for a cookie.
MAX_LINES = 200


@dataclass(frozen=True)
class Pad:
    names: tuple[str, str]
    """The players' names, indexed by `Seat`. The first player deals the first hand."""
    rules: Rules
    results: tuple[Result, ...] = ()
    numbering: str = field(default="", compare=False)
    """A token that is new for each pad and after each erased line. It changes the pad's version,
    so that an old form cannot correct a different hand that has since taken its line's number."""

    def with_line(self, line: int, result: Result) -> Pad:
        """Return the pad with this line added or replaced."""
        return replace(self, results=(*self.results[: line - 1], result, *self.results[line:]))

    def without_line(self, line: int) -> Pad:
        return replace(self, results=self._results_except(line), numbering=self.version)

    def _results_except(self, line: int) -> tuple[Result, ...]:
        return self.results[: line - 1] + self.results[line:]

    def parse_line_number(self, text: str) -> int:
        """Return the line number in a form's field, or 0 if the pad has no such line."""
        return next((line for line in range(1, self.next_line) if str(line) == text), 0)

    @property
    def next_line(self) -> int:
        return len(self.results) + 1

    @cached_property
    def version(self) -> str:
        """A hash of the whole pad. Forms send it back, so that an outdated one can be refused."""
        return salted_hmac(PAD_COOKIE, repr(self)).hexdigest()[:12]

    def version_ignoring(self, line: int) -> str:
        """Return a hash of the pad that ignores one line, and so survives corrections to it."""
        return replace(self, results=self._results_except(line)).version

    @cached_property
    def winner(self) -> str:
        """The name of the player who has won the game, or "" while it is unfinished."""
        seat = Tally.of(self.results, self.rules).winner
        return "" if seat is None else self.names[seat]

    @cached_property
    def ended_early_on_line(self) -> int:
        """The line on which the game ended, if a correction has left more lines after it, or 0."""
        tallies = accumulate(self.results[:-1], Tally.after, initial=Tally.of([], self.rules))
        return next((line for line, tally in enumerate(tallies) if tally.winner is not None), 0)

    @property
    def next_dealer(self) -> str:
        dealer = Seat.SOUTH
        for result in self.results:
            dealer = result.next_dealer(dealer, self.rules)
        return self.names[dealer]

    @cached_property
    def sheet(self) -> ScoreSheet:
        numbered = enumerate(self.results, start=1)
        return sheet_for([ScoredHand(0, n, (0, 0), result) for n, result in numbered], self.rules)

    def for_download(self) -> dict[str, object]:
        hands = [
            asdict(hand) | {"winner": None if hand.winner is None else self.names[hand.winner]}
            for hand in self.results
        ]
        return {"names": self.names, "rules": asdict(self.rules), "hands": hands}


def load_pad(request: HttpRequest) -> Pad | None:
    try:
        cookie = request.COOKIES.get(PAD_COOKIE, "")
        # Cookies from earlier releases lack the fourth item, `numbering`.
        (first, second), rules, lines, *numbering = signing.loads(cookie, salt=PAD_COOKIE)
    except signing.BadSignature:
        return None
    results = (
        Result(Outcome(outcome), None if winner is None else Seat(winner), points)
        for outcome, winner, points in lines
    )
    return Pad((first, second), read_rules(rules), tuple(results), *numbering)


def save_pad(response: HttpResponse, pad: Pad | None) -> None:
    """Store the pad in its cookie, or delete the cookie if `pad` is None."""
    signed = ""
    if pad:
        lines = [(result.outcome, result.winner, result.points) for result in pad.results]
        contents = [pad.names, asdict(pad.rules), lines, pad.numbering]
        signed = signing.dumps(contents, salt=PAD_COOKIE, compress=True)
    # The cookie is sent to the whole site, because the pad has a different URL in each language.
    set_lasting_cookie(response, PAD_COOKIE, signed)
