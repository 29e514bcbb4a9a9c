"""A visitor's own record. Practice games are listed, and kept out of every figure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.engine.scoring import Outcome
from game.opponent.levels import LEVELS
from game.store.snapshot import COMPUTER, VISITOR, PastGame
from game.store.totals import EndingCount
from game.web.common.text import Text
from game.web.rules import variants
from game.web.table.score_sheet import Score, ScoreSheet, sheet_for


@dataclass(frozen=True)
class Listed:
    game: PastGame
    verdict: str
    rules_name: Text
    sheet: ScoreSheet
    score: Score | None


@dataclass(frozen=True)
class WinsAndLosses:
    won: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.played)


@dataclass(frozen=True)
class Figures:
    games: WinsAndLosses
    hands: WinsAndLosses
    dead_hands: int
    gins: int
    undercuts: int


def listed(game: PastGame) -> Listed:
    sheet, rules_name = sheet_for(game.hands, game.rules), variants.name_of(game.rules)
    if game.winner is not None and None in sheet.winners:  # A replay ended short of its target.
        verdict = _("Hand won") if game.winner is VISITOR else _("Hand lost")
        return Listed(game, verdict, rules_name, sheet, None)
    verdict = {VISITOR: _("Won"), COMPUTER: _("Lost"), None: _("Unfinished")}[game.winner]
    score = sheet.games_won if game.rules.columns > 1 else sheet.grand_total
    return Listed(game, verdict, rules_name, sheet, score if game.hands else None)


def figures_of(endings: Sequence[EndingCount]) -> dict[str, Figures]:
    """The figures against each level that the visitor has finished a hand with."""
    by_level = {level: [each for each in endings if each.level == level] for level in LEVELS}
    return {level: _figures(found) for level, found in by_level.items() if found}


def _figures(endings: Sequence[EndingCount]) -> Figures:
    games, hands, wins = Counter[int | None](), Counter[int | None](), Counter[str]()
    for each in endings:
        games[each.game_winner] += each.hands
        hands[each.winner] += each.hands
        wins[each.outcome] += each.hands if each.winner == VISITOR else 0
    return Figures(
        games=WinsAndLosses(games[VISITOR], games[COMPUTER]),
        hands=WinsAndLosses(hands[VISITOR], hands[COMPUTER]),
        dead_hands=hands[None],
        gins=wins[Outcome.GIN],
        undercuts=wins[Outcome.UNDERCUT],
    )
