"""The form for a new game, which starts from the visitor's last choices."""

from dataclasses import dataclass

from game.engine.rules import ONE_HAND
from game.opponent.levels import DEFAULT_LEVEL, LEVELS
from game.snapshot import Snapshot


@dataclass(frozen=True)
class Choices:
    target: int = ONE_HAND
    level: str = DEFAULT_LEVEL
    levels: tuple[str, ...] = tuple(LEVELS)

    @property
    def other_target(self) -> int | None:
        return None if self.target in (ONE_HAND, 100) else self.target


def choices_after(last: Snapshot | None) -> Choices:
    return Choices(last.view.table.rules.target, last.level) if last else Choices()
