"""What three ideas are worth to the expert: a learned race, the cards as inputs, and search."""

import sys
from time import process_time

import numpy as np

from game.engine import Rules
from game.lab.training import compiled
from game.lab.training.fitting import fit_value
from game.lab.training.league import play_round
from game.lab.training.optimiser import Optimiser
from game.lab.training.race import even_race
from game.lab.training.seating import AllAtOnce
from game.lab.training.simulator import Tables, rule_rows, shuffled
from game.opponent.batch.masks import has, ones, starts_of
from game.opponent.batch.solver import solve
from game.opponent.expert import features
from game.opponent.expert.belief import DEADWOOD_STEPS, infer
from game.opponent.expert.valuation import shortlist
from tests.benchmarks.margins import mean_with_margin
from tests.benchmarks.matches import Match, all_at_once, expert_in
from tests.benchmarks.play_outs import gain_over, play_outs

GAMES = 3000
ROUNDS, TABLES, PASSES, BATCH, RATE = 4, 4096, 3, 1024, 1.5e-4
HANDS_SEARCHED, LAST_CARDS, WORLDS, GUESSES = 3000, 6, 32, 256


def report_match(name, first, second):
    shares = Match(Rules(target=100), GAMES, 5000).play([all_at_once(first), all_at_once(second)])
    share, margin = mean_with_margin(shares)
    print(f"{name}: won {share:.1%} ± {100 * margin:.1f} of {GAMES:,} games to 100", flush=True)


def race():
    expert = expert_in()
    by_formula = expert._replace(networks=expert.networks._replace(race=[even_race()]))
    report_match("With the learned chances by score, against a formula", expert, by_formula)


def with_cards(setting, owner, kept, thrown):
    masks = kept, setting.hidden[owner], (1 << thrown.clip(0)) * (thrown != features.NO_CARD)
    return np.hstack([compiled.describe_hands(setting, owner, kept, thrown), *map(ones, masks)])


def cards():
    """Two copies of the value network learn from the same hands. Only one is shown the cards."""
    expert, rng = expert_in(), np.random.default_rng(5001)

    def having(value, describe):
        return expert._replace(networks=expert.networks._replace(value=value), describe=describe)

    first, *rest = expert.networks.value
    wide, narrow = (
        Optimiser([np.pad(first, [(0, more), (0, 0)]), *map(np.copy, rest)]) for more in (3 * 52, 0)
    )
    player = having(wide.average, with_cards)._replace(is_learning=True)
    for _ in range(ROUNDS):
        values = play_round(player, TABLES, rng).values
        order = np.concatenate([rng.permutation(len(values.luck)) for _ in range(PASSES)])
        for rows in np.array_split(order, len(order) // BATCH):
            batch = values._make(column[rows] for column in values)
            fit_value(wide, batch, RATE)
            fit_value(narrow, batch._replace(features=batch.features[:, : features.COUNT]), RATE)
    contenders = having(wide.average, with_cards), having(narrow.average, expert.describe)
    report_match(f"With the cards as inputs, after {ROUNDS * TABLES:,} more hands", *contenders)


def guessed_hands(seats, belief, rng):
    """Other hands, drawn by each card's chance, and then by the chance of their deadwood."""
    odds = np.log((belief.holds + 1e-6) / (1 + 1e-6 - belief.holds))
    keys = odds + 1000 * has(seats.they_hold) - 1000 * has(seats.held | seats.pile)
    keys = keys[:, None] + rng.gumbel(size=(len(keys), GUESSES, 52))
    hands = (1 << keys.argsort(axis=2)[:, :, -10:]).sum(axis=2)
    steps = DEADWOOD_STEPS.searchsorted(solve(hands.ravel()).deadwood).reshape(hands.shape)
    within = belief.overall[:, : len(DEADWOOD_STEPS)]
    chances = np.diff(within, prepend=0, append=1).clip(1e-4)
    worlds = []
    for row, step, chance in zip(hands, steps, chances, strict=True):
        weights = chance[step] / np.bincount(step)[step]
        worlds.append(rng.choice(row, WORLDS, p=weights / weights.sum()))
    return np.array(worlds)


class Searcher:
    """The expert, who near the end also plays out its two best choices in guessed worlds."""

    def __init__(self, expert, tables, rng):
        self.expert, self.tables, self.rng = expert, tables, rng
        self.takes, self.gains, self.seconds = AllAtOnce(expert).takes, [], 0

    def throws(self, tables, seats):
        if (is_late := seats.stock <= LAST_CARDS).any():
            self._search(tables[is_late], seats.select(is_late))
        return self.expert.throws(seats)

    def _search(self, rows, seats):
        expert, start = self.expert, process_time()
        belief = infer(expert.networks.belief, seats)
        options = expert.weigh_throws(seats, belief, shortlist(seats))
        # Every discard, and then every knock, in the order of the expert's preference.
        owner, card = np.tile(options.owner, 2), np.tile(options.card, 2)
        knocks = np.arange(len(owner)) >= len(options.owner)
        knocking = np.where(options.may_knock, options.knocking[:, 0] + 100 * options.is_gin, -100)
        merit = np.concatenate([options.playing_on[:, 0], knocking])
        order = np.lexsort((-merit, owner))
        first, second = (order[starts_of(owner[order]) + place] for place in (0, 1))
        second = np.where(abs(merit[[first, second]]).max(axis=0) > 50, first, second)
        worlds = guessed_hands(seats, belief, self.rng)
        own, other = (
            play_outs(expert, self.tables, rows, card[each], knocks[each], worlds, 0)
            for each in (first, second)
        )
        self.seconds += process_time() - start
        self.gains += [0] * int((other <= own).sum())
        if (at := other > own).any():
            both = [(card[each[at]], knocks[each[at]]) for each in (second, first)]
            self.gains += gain_over(expert, self.tables, rows[at], *both, WORLDS)


def search():
    expert, rng = expert_in(), np.random.default_rng(5002)
    decks = shuffled(HANDS_SEARCHED, rng)
    tables = Tables(decks, np.full((2, 1), 100), rule_rows(Rules(), decks), np.zeros((2, 1), int))
    searcher = Searcher(expert, tables, rng)
    tables.play([searcher] * 2)
    (gain, margin), count = mean_with_margin(searcher.gains), len(searcher.gains)
    print(
        f"Search with {LAST_CARDS} or fewer in the stock gains {gain:+.2f} ± {margin:.2f} points",
        f"in each of {count:,} turns, from {HANDS_SEARCHED:,} hands.",
        f"It takes {1000 * searcher.seconds / count:.0f} ms a turn, even in a batch.",
    )


if __name__ == "__main__":
    for idea in (race, cards, search):
        if idea.__name__ in sys.argv[1:] or not sys.argv[1:]:
            idea()
