"""Checks that the probabilities which the expert states against each level are well calibrated.

In a game's first hand, a scripted person makes the first few moves. The expert, told which level it
faces, plays on from there to the end of the game. Half of the games to 100 start at a random score.
Its predictions are recorded for the person's last discard and for each move of its own.
"""

import sys
from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np

from game.engine import Rules
from game.lab.people import People
from game.lab.simulator import Match, policy_named, shuffled_decks
from game.lab.workers import parallel_map
from game.opponent.batch.observations import OPPONENTS, PERSON
from game.opponent.batch.showdown import Ending, settle
from game.opponent.expert import trained
from game.opponent.expert.policy import shortlist
from game.opponent.expert.utility import ENDINGS, UTILITY

GAMES = {100: 1200, 0: 4000}  # By target score.
MAX_TURNS_BY_PERSON = 8
# Predictions are grouped in bands of 10%. A band is judged only if its 95% margin is under this
# (in percent), and the margin is trusted only if the band covers enough games.
MAX_MARGIN, MIN_GAMES = 2, 100
GAME_WON, UNDERCUT = "the game is won", "a knock is undercut"
EARLY_KNOCK = "they win by a knock, at the first discard"


class Comparison(NamedTuple):
    """The mean predicted probability of an event and its real frequency, in percent."""

    stated: float
    real: float
    margin: float

    @classmethod
    def of(cls, games, stated, real):
        # The positions of one game are correlated, so the standard error is clustered by game.
        gaps = real - stated
        error = np.sqrt((np.bincount(games, gaps - gaps.mean()) ** 2).sum()) / len(gaps)
        margin = 196 * error if len(np.unique(games)) >= MIN_GAMES else np.inf
        return cls(100 * stated.mean(), 100 * real.mean(), margin)

    @property
    def gap(self):
        return abs(self.real - self.stated)

    def __str__(self):
        return f"{self.stated:.1f} for {self.real:.1f} ± {self.margin:.1f}"


class Recorder:
    """A policy for one hand. A scripted person starts, then the expert plays and is recorded."""

    def __init__(self, turns_by_person, rng):
        self.turns_by_person, self.rng = turns_by_person, rng
        self.predictions, self.knocks = [], []

    def sit_at(self, tables):
        self.tables, self.person = tables, People(len(tables.decks), self.rng)
        return self

    def choose_takes(self, obs):
        cards = shortlist(obs.after_take())
        draws, after_take = trained().evaluate_pick_ups(obs, trained().context(obs), cards)
        best = after_take.best()
        takes = (best.priority > draws.priority) & (obs.top != 0)
        is_expert = obs.turns >= self.turns_by_person[obs.table]
        values = np.where(takes[:, None], best.values, draws.play_on_values)
        self._record(obs, values, is_expert, is_first_discard=False)
        return np.where(is_expert, takes, self.person.choose_takes(obs))

    def choose_discards(self, obs):
        evaluate = partial(trained().evaluate_discards, obs, trained().context(obs))
        best = evaluate(shortlist(obs)).best()
        turns_left = self.turns_by_person[obs.table] - obs.turns
        by_person = self.person.choose_discards(obs)
        cards, knocks = np.where(turns_left <= 0, (best.card, best.knocks), by_person)
        made = evaluate(1 << cards)
        values = np.where(knocks[:, None], made.knock_values, made.play_on_values)
        self._record(obs, values, turns_left <= 1, obs.turns == 0)

        able = made.may_knock & (made.deadwood > 0)
        defenders = self.tables.waiting_side.held[obs.table[able]]
        endings = settle((obs.held ^ 1 << cards)[able], defenders, 0, 0).endings
        stated = made.knock_values[able, ENDINGS][:, Ending.LOSS_BY_UNDERCUT]
        self.knocks.append((obs.table[able], stated, endings == Ending.LOSS_BY_UNDERCUT))
        return cards, knocks == 1

    def _record(self, obs, values, rows, is_first_discard):
        wins = trained().win_model(obs).win_chance(values[:, UTILITY])
        columns = obs.table, wins, values[:, ENDINGS], is_first_discard & rows
        self.predictions.append([column[rows] for column in columns])


def predictions_against(task):
    """Return three arrays for each event: the game, the stated probability, and what happened."""
    level, target, games = task
    kind = OPPONENTS.index(level)
    rng = np.random.default_rng([3000, kind, target])
    match = Match(Rules(target=target), games, rng, kind)
    match.scores += rng.integers(0, target or 1, (2, games)) * (rng.random(games) < 0.5)
    turns_by_person = rng.integers(0, MAX_TURNS_BY_PERSON, games)
    events, wins = defaultdict(list), []
    while len(live := match.in_play):
        recorder = Recorder(turns_by_person[live], rng)
        players = recorder.sit_at, partial(policy_named, level, rng)
        endings = match.play_hand(players, shuffled_decks(games, rng)).endings
        events[UNDERCUT] += [(live[tables], *rest) for tables, *rest in recorder.knocks]
        for tables, win, stated, is_first in recorder.predictions:
            wins.append((live[tables], win))
            for end in Ending:
                events[end.name].append((live[tables], stated[:, end], endings[tables] == end))
            knocked = events[Ending.LOSS_BY_KNOCK.name][-1]
            events[EARLY_KNOCK].append([column[is_first] for column in knocked])
        turns_by_person[:] = 0
    # The expert assumes that a person is its equal in later hands, and the scripted people are not.
    if level != PERSON or not target:
        events[GAME_WON] = [(numbers, win, match.won[numbers] > 0) for numbers, win in wins]
    return {name: [*map(np.concatenate, zip(*rows, strict=True))] for name, rows in events.items()}


def report(events):
    def compare(name, rows=slice(None)):
        return Comparison.of(*(column[rows] for column in events[name]))

    narrow = {}
    for name, (_, stated, _) in events.items():
        tenths = np.minimum(10 * stated, 9).astype(int)
        for tenth in np.unique(tenths):
            if (band := compare(name, tenths == tenth)).margin < MAX_MARGIN:
                narrow[name, 10 * int(tenth)] = band
    worst = max(narrow, key=lambda key: narrow[key].gap)
    print(f"  {len(narrow)} narrow bands, the worst {worst}: {narrow[worst]}")
    for name in (GAME_WON, EARLY_KNOCK, UNDERCUT):
        if name in events:
            print(f"  {name}: {compare(name)}")
    if (risky := events[UNDERCUT][1] > 0.2).any():
        print(f"  the same, where over 20%: {compare(UNDERCUT, risky)} ({risky.sum()} knocks)")


def main(levels):
    tasks = [(level, target, games) for level in levels for target, games in GAMES.items()]
    results = parallel_map(predictions_against, tasks)
    for (level, target, games), events in zip(tasks, results, strict=True):
        print(f"against {level}, {games:,} games to {target}:")
        report(events)


if __name__ == "__main__":
    main(sys.argv[1:] or OPPONENTS[1:])
