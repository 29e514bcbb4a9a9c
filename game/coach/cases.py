"""The reasons that the coach can give, and the principle that each is filed under."""

from enum import Enum, auto
from typing import NamedTuple

from game.coach.shape import Combination
from game.engine.cards import Cards
from game.opponent.principles.names import Principle


class Why(Enum):
    """game/web/advice/reasons.py has the sentence for each."""

    ONLY_MOVE = auto()
    LAST_TURN = auto()
    NONE_IN_VIEW = auto()
    LIKELIER_GIN = auto()

    TAKE_FOR_GIN = auto()
    TAKE_TO_KNOCK = auto()
    TAKE_TO_MELD = auto()
    TAKE_FIRST_UPCARD = auto()
    TAKE_LOW_CARD = auto()
    NO_MELD = auto()
    ONLY_A_COMBINATION = auto()
    MELD_AT_A_PRICE = auto()
    SMALL_GAIN = auto()
    NO_GAIN = auto()

    LONE = auto()
    LONE_UNLIKE_THE_HIGHER = auto()
    LONE_WITH_A_WAY = auto()
    BOTH_LONE = auto()
    DEAD = auto()
    COUNTS_MORE = auto()
    IN_A_MELD = auto()
    BREAKS = auto()
    BREAKS_FOR_A_LONE_CARD = auto()
    BREAKS_THE_WAY = auto()
    SERVES_TWICE = auto()
    MELDS_MORE_POINTS = auto()
    MORE_MELD_CARDS = auto()
    MORE_KNOCK_CARDS = auto()
    MORE_GIN_CARDS = auto()
    FEEDS = auto()
    SAFE = auto()
    SAFER = auto()
    UNWANTED = auto()

    GIN = auto()
    NO_KNOCK = auto()
    LOWER_KNOCK = auto()
    FEWER_LAYOFFS = auto()
    LAST_CHANCE = auto()
    ENOUGH_TO_WIN = auto()
    SURE_KNOCK = auto()
    SAFE_KNOCK = auto()
    RISKY_KNOCK = auto()
    UNDERCUT_RISK = auto()
    BETTER_DEAD = auto()
    GIN_CARDS = auto()
    UNDERCUT_LATER = auto()


_REASONS = {
    Principle.MAKE_MELDS: (Why.TAKE_TO_MELD, Why.IN_A_MELD),
    Principle.SHED_HIGH_CARDS: (Why.LONE, Why.COUNTS_MORE, Why.TAKE_LOW_CARD, Why.LOWER_KNOCK),
    Principle.KEEP_LIVE_CARDS: (
        Why.TAKE_FIRST_UPCARD,
        Why.DEAD,
        Why.BREAKS,
        Why.BREAKS_FOR_A_LONE_CARD,
        Why.BREAKS_THE_WAY,
        Why.SERVES_TWICE,
        Why.MELDS_MORE_POINTS,
        Why.MORE_MELD_CARDS,
        Why.BOTH_LONE,
        Why.LONE_UNLIKE_THE_HIGHER,
        Why.LONE_WITH_A_WAY,
    ),
    Principle.TAKE_ONLY_MELDS: (
        Why.NO_MELD,
        Why.ONLY_A_COMBINATION,
        Why.MELD_AT_A_PRICE,
        Why.SMALL_GAIN,
        Why.NO_GAIN,
    ),
    Principle.DONT_FEED: (Why.FEEDS,),
    Principle.THROW_SAFE_CARDS: (Why.SAFE, Why.SAFER, Why.UNWANTED),
    Principle.KNOCK_EARLY: (
        Why.TAKE_TO_KNOCK,
        Why.MORE_KNOCK_CARDS,
        Why.NO_KNOCK,
        Why.SURE_KNOCK,
        Why.SAFE_KNOCK,
    ),
    Principle.WAIT_FOR_UNDERCUT: (Why.UNDERCUT_RISK, Why.UNDERCUT_LATER),
    Principle.GO_FOR_GIN: (
        Why.GIN,
        Why.TAKE_FOR_GIN,
        Why.GIN_CARDS,
        Why.MORE_GIN_CARDS,
        Why.LIKELIER_GIN,
    ),
    Principle.PLAY_TO_THE_SCORE: (Why.ENOUGH_TO_WIN,),
}
_PRINCIPLES = {why: principle for principle, reasons in _REASONS.items() for why in reasons}


class Case(NamedTuple):
    """A reason, with the cards and the combinations that it speaks of."""

    why: Why
    cards: Cards = Cards()
    combinations: tuple[Combination, ...] = ()

    @property
    def principle(self) -> Principle | None:
        return _PRINCIPLES.get(self.why)

    @property
    def is_about_safety(self) -> bool:
        return self.principle in (Principle.DONT_FEED, Principle.THROW_SAFE_CARDS)
