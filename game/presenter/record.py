"""A visitor's own record. Practice games are listed, and kept out of every figure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from game.engine.scoring import Outcome
from game.opponent.levels import LEVELS
from game.presenter import house
from game.presenter.chart import Chart, Series, chart
from game.presenter.sheet import Sheet, sheet_for
from game.snapshot import COMPUTER, VISITOR, PastGame

_AVERAGED_HANDS = 10
_VERDICTS = {VISITOR: "Won", COMPUTER: "Lost", None: "Unfinished"}


@dataclass(frozen=True)
class Listed:
    game: PastGame
    verdict: str
    rules_name: str
    sheet: Sheet


def listed(game: PastGame) -> Listed:
    sheet = sheet_for(game.hands, game.rules)
    return Listed(game, _VERDICTS[game.winner], house.name_of(game.rules), sheet)


def figures_of(games: Sequence[PastGame]) -> dict[str, list[int]]:
    """A row for each figure, with a column for each level."""
    counted = [game for game in games if not game.is_practice]
    columns = [_figures([game for game in counted if game.level == level]) for level in LEVELS]
    return {name: [column[name] for column in columns] for name in columns[0]}


def cost_chart(costs: Sequence[float]) -> Chart | None:
    """`costs` are by hand, the oldest first."""
    if len(costs) < 2:
        return None
    averages = [fmean(costs[:end][-_AVERAGED_HANDS:]) for end in range(1, len(costs) + 1)]
    description = (
        f"The cost of your mistakes in {len(costs)} hands: {fmean(costs):.1f} points a hand in "
        f"all, and {averages[-1]:.1f} lately."
    )
    series = [
        Series("Each hand", "dots", list(enumerate(costs, start=1))),
        Series(
            f"Average of the last {_AVERAGED_HANDS}", "main", list(enumerate(averages, start=1))
        ),
    ]
    return chart(description, series)


def _figures(games: Sequence[PastGame]) -> dict[str, int]:
    results = [hand.result for game in games for hand in game.hands]
    games_by, hands_by = (Counter(each.winner for each in group) for group in (games, results))
    won_by = Counter(result.outcome for result in results if result.winner is VISITOR)
    return {
        "Games won": games_by[VISITOR],
        "Games lost": games_by[COMPUTER],
        "Hands won": hands_by[VISITOR],
        "Hands lost": hands_by[COMPUTER],
        "Dead hands": hands_by[None],
        "Your gins": won_by[Outcome.GIN],
        "Your undercuts": won_by[Outcome.UNDERCUT],
    }
