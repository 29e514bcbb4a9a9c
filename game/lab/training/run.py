"""A training run. Its folder holds the log, the latest weights, and what is needed to resume.

Worker processes play the next round while the main process learns from the last.
"""

import json
import os
import pickle
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import torch

from game.lab.training.league import EVALUATION_RIVALS, Round, evaluate, play_round
from game.lab.training.settings import Settings
from game.lab.training.trainer import Trainer
from game.lab.workers import prepare_worker
from game.opponent.batch.masks import concatenate
from game.opponent.expert import network
from game.opponent.expert.network import Networks

CHECKPOINT, LOG, WEIGHTS = "checkpoint.pickle", "log.jsonl", "weights.npz"
# A round is split into tasks of this many hands, so its result does not depend on the core count.
_HANDS_PER_TASK = 2048
_ROUNDS_PER_CHECKPOINT, _ROUNDS_PER_EVALUATION = 5, 25
_PAST_NETWORKS_KEPT = 8


@dataclass
class State:
    """Everything that a checkpoint holds."""

    trainer: Trainer
    playing: Networks  # The networks that play the next round to be learned from.
    past: list[Networks] = field(default_factory=list)  # Earlier networks, used as opponents.
    log: list[dict[str, object]] = field(default_factory=list)

    @property
    def hands(self) -> int:
        return self.trainer.rounds * self.trainer.settings.tables


def resume_or_start(folder: Path, settings: Settings) -> State:
    """Load the folder's checkpoint, if any. Raise ValueError if it has different settings."""
    if not (folder / CHECKPOINT).exists():
        trainer = Trainer(settings)
        return State(trainer, trainer.networks, log=[{"settings": asdict(settings)}])
    state: State = pickle.loads((folder / CHECKPOINT).read_bytes())
    if state.trainer.settings != settings:
        raise ValueError(f"{folder} holds a run with other settings: {state.trainer.settings}")
    return state


def train(state: State, hands: int, folder: Path) -> None:
    trainer = state.trainer
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Unused weights decay to tiny numbers, which are very slow.
    with ProcessPoolExecutor(os.cpu_count(), get_context("spawn"), prepare_worker) as pool:
        tasks = _start_round(pool, state, trainer.rounds) if state.hands < hands else []
        while state.hands < hands:
            start = time.monotonic()
            parts = [task.result() for task in tasks]
            played = Round._make(map(concatenate, zip(*parts, strict=True)))
            state.playing = trainer.networks
            if trainer.rounds % _ROUNDS_PER_EVALUATION == 0:
                state.past = [*state.past, state.playing][-_PAST_NETWORKS_KEPT:]
            tasks = _start_round(pool, state, trainer.rounds + 1)
            losses = trainer.learn(played)
            seconds = round(time.monotonic() - start, 1)
            entry: dict[str, object] = {"hands": state.hands, "seconds": seconds, "losses": losses}
            if trainer.rounds % _ROUNDS_PER_EVALUATION == 0 or state.hands >= hands:
                against = partial(evaluate, trainer.networks, trainer.settings.tables // 2)
                points = pool.map(against, EVALUATION_RIVALS)
                entry["points_a_hand"] = dict(zip(EVALUATION_RIVALS, points, strict=True))
            state.log.append(entry)
            print(json.dumps(entry), flush=True)
            if trainer.rounds % _ROUNDS_PER_CHECKPOINT == 0 or state.hands >= hands:
                _save(state, folder)
        pool.shutdown(cancel_futures=True)


def _start_round(pool: Executor, state: State, number: int) -> list[Future[Round]]:
    settings = state.trainer.settings
    past = state.past or [state.playing]
    return [
        pool.submit(
            play_round,
            state.playing,
            past[(number + start // _HANDS_PER_TASK) % len(past)],
            min(_HANDS_PER_TASK, settings.tables - start),
            [settings.seed, number, start],
        )
        for start in range(0, settings.tables, _HANDS_PER_TASK)
    ]


def _save(state: State, folder: Path) -> None:
    network.save(state.trainer.shipped, folder / WEIGHTS)
    (folder / LOG).write_text("".join(json.dumps(entry) + "\n" for entry in state.log))
    # Write and then rename, so that a run stopped in mid-write keeps its previous checkpoint.
    draft = folder / f"{CHECKPOINT}.part"
    draft.write_bytes(pickle.dumps(state))
    draft.replace(folder / CHECKPOINT)
