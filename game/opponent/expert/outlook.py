"""From a distribution of results to every figure that is stated about a move.

The figures make one row of numbers, an outlook. Each is the mean of something over the same
distribution, so they cannot contradict each other.
"""

import numpy as np

from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import Floats, Ints
from game.opponent.batch.showdown import Ending, Results
from game.opponent.expert.stakes import Stakes

# The columns. Worth is explained in stakes.py. The chances that this hand does not win the game,
# and does not lose it, are exactly 0 where the opposite is certain; a sum to 1 could be rounded.
WORTH, POINTS, GAME_NOT_WON, GAME_NOT_LOST = range(4)
ENDINGS = slice(4, 4 + len(Ending))
_ONE_HOT = np.eye(len(Ending), dtype=np.float32)

# The value network gives the chance of each outcome: an ending, and the gap between the two
# deadwoods. A gap that lies between two of these is shared between them.
_WIDE_GAPS = [3, 6, 9, 13, 17, 22, 28, 36, 48, 75]
_GAPS = [[0, *_WIDE_GAPS], [1, *_WIDE_GAPS], [0, 3, 10], [0]]
_GAPS += _GAPS[-2::-1]
OUTCOME_GAPS: Ints = np.concatenate(_GAPS)
OUTCOME_ENDINGS: Ints = np.repeat(list(Ending), list(map(len, _GAPS)))
OUTCOMES = len(OUTCOME_GAPS)


def certain(results: Results, stakes: Stakes) -> Floats:
    """The outlooks of hands that are over. The last axis of the results is that of the seats."""
    points, endings = results
    decisive = stakes.deciding(points, np.sign(Ending.DEAD - endings))
    rows = np.empty((*points.shape, ENDINGS.stop), np.float32)
    rows[..., WORTH], rows[..., POINTS] = stakes.worth(decisive), points
    rows[..., GAME_NOT_WON] = decisive < stakes.need
    rows[..., GAME_NOT_LOST] = -decisive < stakes.they_need
    rows[..., ENDINGS] = _ONE_HOT[endings]
    return rows


def of_outcomes(seats: Knowledge, stakes: Stakes) -> Floats:
    """For each seat, the outlook of each of the network's outcomes."""
    endings = OUTCOME_ENDINGS[:, None]
    points = np.sign(Ending.DEAD - endings) * (OUTCOME_GAPS[:, None] + bonuses(endings, seats))
    return np.ascontiguousarray(certain(Results(points, endings), stakes).swapaxes(0, 1))


def bonuses(endings: Ints, seats: Knowledge) -> Ints:
    kind = np.minimum(endings, Ending.LOSS_BY_GIN - endings)
    is_gin, is_undercut = kind == Ending.WIN_BY_GIN, kind == Ending.WIN_BY_UNDERCUT
    bonus: Ints = is_gin * seats.gin_bonus + is_undercut * seats.undercut_bonus
    return bonus


def mean(chances: Floats, outlooks: Floats) -> Floats:
    """For each row of chances, the mean of its own table of outlooks."""
    rows: Floats = (chances[:, None] @ outlooks)[:, 0]
    return rows
