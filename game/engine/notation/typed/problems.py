"""Why typed text was refused. The site words each problem for players."""

from enum import Enum, auto

_MOST_QUOTED = 40


class Problem(Enum):
    TOO_LONG = auto()
    TOO_MANY = auto()
    TOO_HARD = auto()
    NOT_A_CARD = auto()
    NO_SUIT = auto()
    NO_RANK = auto()
    AMBIGUOUS = auto()
    NOT_A_RUN = auto()
    NOT_A_MELD = auto()


class TypedError(ValueError):
    def __init__(self, problem: Problem, words: str = "") -> None:
        self.problem = problem
        words = " ".join(words.split())
        self.words = words if len(words) <= _MOST_QUOTED else f"{words[:_MOST_QUOTED]}…"
        super().__init__(problem, self.words)
