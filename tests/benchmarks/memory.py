"""Measures the peak memory that the expert's weights and play add to a process. Linux only."""

from pathlib import Path
from random import Random

from game.engine.moves import Seat
from game.engine.state import deal
from game.lab.playing import shuffled_deck
from game.opponent.expert import choose_move
from tests.helpers import play_out


def peak_megabytes():
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def main():
    rng, before = Random(0), peak_megabytes()
    for _ in range(100):
        play_out(deal(shuffled_deck(rng), Seat.SOUTH), choose_move, choose_move)
    print(f"the expert adds {peak_megabytes() - before:.1f} MB to a process")


if __name__ == "__main__":
    main()
