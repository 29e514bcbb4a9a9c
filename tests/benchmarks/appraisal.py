"""Whether the chances that the expert states against each level are the real ones.

In a game's first hand, a player with people's habits makes the first few moves. The expert, told
the level, goes on from there to the end of the game. Half of the games to 100 start at a random
score. What it states is noted for the person's last discard and for each move of its own.
"""

import sys
from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np

from game.engine import Rules
from game.lab.simulation.match import Match, player_named
from game.lab.simulation.people import People
from game.lab.simulation.simulator import shuffled
from game.lab.workers import parallel_map
from game.opponent.batch.knowledge import OPPONENTS, PERSON
from game.opponent.batch.showdown import Ending, settle
from game.opponent.expert.appraisal import trained
from game.opponent.expert.outlook import ENDINGS, WORTH
from game.opponent.expert.valuation import shortlist

GAMES = {100: 1200, 0: 4000}
MOST_TURNS_BY_A_PERSON = 8
# A band is judged only if its 95% margin, in points, is under this.
NARROW = 2
# With fewer games in a band, the margin itself is not to be trusted.
FEWEST_GAMES = 100


class Comparison(NamedTuple):
    stated: float
    real: float
    margin: float

    @classmethod
    def of(cls, games, stated, real):
        """In percent. The positions of one game are alike, so the margin is taken over games."""
        gaps = real - stated
        error = np.sqrt((np.bincount(games, gaps - gaps.mean()) ** 2).sum()) / len(gaps)
        margin = 196 * error if len(np.unique(games)) >= FEWEST_GAMES else np.inf
        return cls(100 * stated.mean(), 100 * real.mean(), margin)

    @property
    def gap(self):
        return abs(self.real - self.stated)

    def __str__(self):
        return f"{self.stated:.1f} for {self.real:.1f} ± {self.margin:.1f}"


class Advised:
    """The first player for one hand. It notes each stated chance by the number of its game."""

    def __init__(self, expert, tables, games, turns_by_person, rng):
        self.expert, self.tables, self.games, self.until = expert, tables, games, turns_by_person
        self.person = People.varied(len(games), rng)
        self.outlooks, self.known = [], defaultdict(list)

    def takes(self, tables, seats):
        context, each = self.expert.context(seats), np.arange(len(tables))
        cards = shortlist(seats.after_take())
        leaving, taking = self.expert.weigh_turns(seats, context, each, cards)
        best = taking.best()
        takes = (taking.merit[best] > leaving.merit) & (seats.top != 0)
        stated = np.where(takes[:, None], taking.outlook[best], leaving.playing_on)
        is_advised = seats.turns >= self.until[tables]
        self._note(tables, seats, stated, is_advised, is_first_discard=False)
        return np.where(is_advised, takes, self.person.takes(tables, seats))

    def throws(self, tables, seats):
        context, theirs = self.expert.context(seats), self._theirs(tables)
        options = self.expert.weigh_throws(seats, context, shortlist(seats))
        best, is_advised = options.best(), seats.turns >= self.until[tables]
        own = options.card[best], options.knocks[best]
        cards, knocks = np.where(is_advised, own, self.person.throws(tables, seats))
        made, knocks = self.expert.weigh_throws(seats, context, 1 << cards), knocks == 1
        stated = np.where(knocks[:, None], made.knocking, made.playing_on)
        self._note(tables, seats, stated, seats.turns + 1 >= self.until[tables], seats.turns == 0)

        may = made.may_knock & (made.deadwood > 0)
        endings = settle((seats.held ^ 1 << cards)[may], theirs[may], 0, 0).endings
        undercut = made.knocking[may, ENDINGS][:, Ending.LOSS_BY_UNDERCUT]
        games = self.games[tables]
        self.known["a knock is undercut"].append(
            (games[may], undercut, endings == Ending.LOSS_BY_UNDERCUT)
        )
        return cards, knocks

    def _theirs(self, tables):
        return self.tables.mover_and_other[1].held[tables]

    def _note(self, tables, seats, stated, where, is_first_discard):
        wins = self.expert.stakes(seats).win_chance(stated[:, WORTH])
        columns = tables, wins, stated[:, ENDINGS], is_first_discard & where
        self.outlooks.append([column[where] for column in columns])


def chances_against(task):
    """By the name of each chance: the games that it was stated in, its size, and what happened."""
    level, target, games = task
    told, expert = OPPONENTS.index(level), trained()
    rng = np.random.default_rng([3000, told, target])
    match, rival = Match(Rules(target=target), games, rng, told), player_named(level, rng)
    match.scores += rng.integers(0, target or 1, (2, games)) * (rng.random(games) < 0.5)
    until, found, wins = rng.integers(0, MOST_TURNS_BY_A_PERSON, games), defaultdict(list), []
    while len(live := match.live):
        seated = []

        def advised(tables, seated=seated, live=live, until=until):
            seated.append(Advised(expert, tables, live, until[live], rng))
            return seated[0]

        endings = match.play_hand([advised, rival], shuffled(games, rng)).endings
        for name, parts in seated[0].known.items():
            found[name] += parts
        for tables, win, stated, is_first in seated[0].outlooks:
            wins.append((live[tables], win, endings[tables]))
            for each in Ending:
                found[each.name].append((live[tables], stated[:, each], endings[tables] == each))
            first = [column[is_first] for column in found[Ending.LOSS_BY_KNOCK.name][-1]]
            found["they win by a knock, at the first discard"].append(first)
        until = 0 * until
    # Against a person, the later hands are taken to be between equals, and these are not.
    for numbers, win, _ in () if level == PERSON and target else wins:
        found["the game is won"].append((numbers, win, match.won[numbers] > 0))
    return {
        name: list(map(np.concatenate, zip(*each, strict=True))) for name, each in found.items()
    }


def report(chances):
    def compared(name, where=slice(None)):
        return Comparison.of(*(column[where] for column in chances[name]))

    narrow = {}
    for name, (_, stated, _) in chances.items():
        tenths = np.minimum(10 * stated, 9).astype(int)
        for tenth in np.unique(tenths):
            if (band := compared(name, tenths == tenth)).margin < NARROW:
                narrow[name, 10 * int(tenth)] = band
    worst = max(narrow, key=lambda key: narrow[key].gap)
    print(f"  {len(narrow)} narrow bands, the worst {worst}: {narrow[worst]}")
    for name in ("the game is won", "they win by a knock, at the first discard"):
        if name in chances:
            print(f"  {name}: {compared(name)}")
    name = "a knock is undercut"
    print(f"  {name}: {compared(name)}")
    if (is_risky := chances[name][1] > 0.2).any():
        print(f"  the same, where over 20%: {compared(name, is_risky)} ({is_risky.sum()} knocks)")


def main(levels):
    tasks = [(level, *each) for level, each in product(levels, GAMES.items())]
    for (level, target, games), chances in zip(
        tasks, parallel_map(chances_against, tasks), strict=True
    ):
        print(f"against {level}, {games:,} games to {target}:")
        report(chances)


if __name__ == "__main__":
    main(sys.argv[1:] or OPPONENTS[1:])
