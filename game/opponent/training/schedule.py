"""Trains both networks by play. A seed gives the same weights on one machine."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from game.opponent.expert import belief, features, network
from game.opponent.expert.network import Networks
from game.opponent.training.fitting import Adam, fit_belief, fit_value, new_network
from game.opponent.training.league import STYLES, League

WORKERS = 2
TABLES = 2048
VALUE_BATCH, VALUE_PASSES = 256, 2
BELIEF_BATCH, BELIEF_STEPS = 192, 48
FIRST_RATE, LAST_RATE = 1e-3, 1e-5

Games = Counter[tuple[str, int, bool]]


class Worker:
    """Plays a round and learns from it alone. Then the workers' weights are averaged."""

    def __init__(
        self, networks: Networks, tables: int, rng: np.random.Generator, house: bool
    ) -> None:
        self.networks, self.rng, self.league = networks, rng, League(tables, rng, house)
        self.belief, self.value = Adam(networks.belief), Adam(networks.value)
        self.games: Games = Counter()

    def learn(self, rate: float) -> "Worker":
        seen = self.league.play_round(self.networks)
        self.games += seen.games
        for _ in range(VALUE_PASSES):
            order = self.rng.permutation(len(seen.features))
            for batch in np.array_split(order, 1 + len(order) // VALUE_BATCH):
                fit_value(self.value, seen.features[batch], seen.targets[batch], rate)
        for batch in self.rng.integers(len(seen.is_eager), size=(BELIEF_STEPS, BELIEF_BATCH)):
            seats, hands = seen.seats.select(batch), seen.other_hands[batch]
            fit_belief(self.belief, seats, hands, seen.is_eager[batch], 2 * rate)
        return self


def untrained(rng: np.random.Generator) -> Networks:
    return Networks(
        new_network([belief.INPUTS, 128, 96, belief.CARD_OUTPUTS + belief.HAND_OUTPUTS], rng),
        new_network([features.COUNT, 256, 128, 2], rng),
    )


def widened(standard: Networks) -> Networks:
    """The standard networks, with inputs for the house rules that as yet change nothing."""
    first, *rest = standard.value
    return Networks(standard.belief, [np.pad(first, [(0, features.HOUSE_COUNT), (0, 0)]), *rest])


def train(hands: int, seed: int, path: Path, tables: int = TABLES, house: bool = False) -> None:
    rng = np.random.default_rng(seed)
    networks = widened(network.load()) if house else untrained(rng)
    workers = [Worker(networks, tables, own, house) for own in rng.spawn(WORKERS)]
    per_meeting = WORKERS * tables
    meetings = max(1, hands // per_meeting)
    with ProcessPoolExecutor(WORKERS) as pool:
        for meeting in range(1, meetings + 1):
            rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - meeting / meetings) ** 1.5
            workers = list(pool.map(Worker.learn, workers, [rate] * WORKERS))
            everyone = ([*each.networks.belief, *each.networks.value] for each in workers)
            for copies in zip(*everyone, strict=True):
                average = np.mean(copies, axis=0)
                for array in copies:
                    array[:] = average
            if meeting % max(1, meetings // 20) == 0 or meeting == meetings:
                network.save(workers[0].networks, path)
                print(f"{meeting * per_meeting:>11,} hands:", _progress(workers), flush=True)


def _progress(workers: list[Worker]) -> str:
    """Games won since the last report, to 100 and of one hand, while still exploring."""
    games: Games = Counter()
    for worker in workers:
        games += worker.games
        worker.games.clear()

    def share(style: str, target: int) -> str:
        won, lost = games[style, target, True], games[style, target, False]
        return f"{won / max(1, won + lost):.1%}"

    return "  ".join(f"{style} {share(style, 100)} {share(style, 1)}" for style in list(STYLES)[1:])
