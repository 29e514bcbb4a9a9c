"""A training run. Its folder holds the log, the latest weights, and what is needed to resume.

Worker processes play the next round while this one learns from the last.
"""

import json
import os
import pickle
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from dataclasses import asdict, dataclass, field
from multiprocessing import get_context
from pathlib import Path

import torch

from game.lab.training.league import RIVALS_FOR_MEASURING, Round, measure, play_round
from game.lab.training.settings import Settings
from game.lab.training.trainer import Trainer
from game.lab.workers import prepare_worker
from game.opponent.expert import network
from game.opponent.expert.network import Networks

CHECKPOINT, LOG, WEIGHTS = "checkpoint.pickle", "log.jsonl", "weights.npz"
# A round is played in pieces of this many hands, so that its result is the same on any machine.
_TABLES_A_PIECE = 2048
_ROUNDS_A_CHECKPOINT, _ROUNDS_A_MEASURE = 5, 25
_PAST_KEPT = 8


@dataclass
class State:
    trainer: Trainer
    playing: Networks
    """Those that play the round that is learned from next."""
    past: list[Networks] = field(default_factory=list)
    log: list[dict[str, object]] = field(default_factory=list)

    @property
    def hands(self) -> int:
        return self.trainer.rounds * self.trainer.settings.tables


def state_in(folder: Path, settings: Settings) -> State:
    """Raises ValueError if the folder holds a run with other settings."""
    if not (folder / CHECKPOINT).exists():
        trainer = Trainer(settings)
        return State(trainer, trainer.networks, log=[{"settings": asdict(settings)}])
    state: State = pickle.loads((folder / CHECKPOINT).read_bytes())
    if state.trainer.settings != settings:
        raise ValueError(f"{folder} holds a run with other settings: {state.trainer.settings}")
    return state


def train(state: State, hands: int, folder: Path) -> None:
    trainer, cores = state.trainer, os.cpu_count() or 1
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Unused weights decay to tiny numbers, which are very slow.
    with ProcessPoolExecutor(cores, get_context("spawn"), prepare_worker) as pool:
        pieces = _start_round(pool, state, trainer.rounds) if state.hands < hands else []
        while state.hands < hands:
            start, played = time.monotonic(), Round.joined([each.result() for each in pieces])
            state.playing = trainer.networks
            if trainer.rounds % _ROUNDS_A_MEASURE == 0:
                state.past = [*state.past, state.playing][-_PAST_KEPT:]
            pieces = _start_round(pool, state, trainer.rounds + 1)
            losses = trainer.learn(played)
            entry = {"hands": state.hands, "seconds": round(time.monotonic() - start, 1)}
            state.log.append(entry | {"losses": losses})
            if trainer.rounds % _ROUNDS_A_MEASURE == 0 or state.hands >= hands:
                results = pool.map(measure, *zip(*_trials(trainer), strict=True))
                state.log[-1]["points_a_hand"] = dict(
                    zip(RIVALS_FOR_MEASURING, results, strict=True)
                )
            print(json.dumps(state.log[-1]), flush=True)
            if trainer.rounds % _ROUNDS_A_CHECKPOINT == 0 or state.hands >= hands:
                _save(state, folder)
        pool.shutdown(cancel_futures=True)


def _start_round(pool: Executor, state: State, number: int) -> list[Future[Round]]:
    settings, past = state.trainer.settings, state.past or [state.playing]
    return [
        pool.submit(
            play_round,
            state.playing,
            past[(number + start // _TABLES_A_PIECE) % len(past)],
            min(_TABLES_A_PIECE, settings.tables - start),
            [settings.seed, number, start],
        )
        for start in range(0, settings.tables, _TABLES_A_PIECE)
    ]


def _trials(trainer: Trainer) -> list[tuple[Networks, str, int]]:
    return [(trainer.networks, name, trainer.settings.tables // 2) for name in RIVALS_FOR_MEASURING]


def _save(state: State, folder: Path) -> None:
    network.save(state.trainer.shipped, folder / WEIGHTS)
    (folder / LOG).write_text("".join(json.dumps(entry) + "\n" for entry in state.log))
    # A run that is stopped while it writes keeps the checkpoint before.
    draft = folder / f"{CHECKPOINT}.part"
    draft.write_bytes(pickle.dumps(state))
    draft.replace(folder / CHECKPOINT)
