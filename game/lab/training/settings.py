"""The options of a training run. The defaults give networks of the shape that ships.

In short runs they gave lower losses than `--suit-units 0`, `--width 128` or `--optimiser adamw`.
Processors round differently, so on another machine a seed gives slightly different weights.
"""

from dataclasses import dataclass, field

_MINIMUMS = {"seed": 0, "tables": 8, "width": 3, "suit_units": 0, "rate": 0}


@dataclass(frozen=True)
class Settings:
    seed: int = field(default=1, metadata={"help": "the same seed gives the same weights"})
    tables: int = field(default=4096, metadata={"help": "hands in a round"})
    width: int = field(default=256, metadata={"help": "units in the first value layer"})
    suit_units: int = field(default=32, metadata={"help": "units that read the cards of a suit"})
    rate: float = field(default=1.5e-3, metadata={"help": "the first learning rate"})
    optimiser: str = field(default="soap", metadata={"choices": ["soap", "adamw"]})
    start_from: str = field(default="", metadata={"help": "a weights.npz, in place of random ones"})

    def __post_init__(self) -> None:
        for name, minimum in _MINIMUMS.items():
            if not getattr(self, name) >= minimum:
                raise ValueError(f"--{name.replace('_', '-')} must be {minimum} or more.")
