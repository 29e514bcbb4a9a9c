"""The settings that a game is played by. A house rule is a setting that is not standard."""

from dataclasses import dataclass, fields

from game.engine.cards import SUITS, Card

HAND_SIZE = 10
DEAD_STOCK = 2  # The stock has run out at this size, and the hand is dead unless someone knocks.
MAX_TAKES = 50  # A hand is also dead after this many takes from the pile, or it might never end.

ONE_HAND = 0  # The target score that stands for a game of one hand.
MAX_TARGET = 500
NEXT_DEALERS = ("in turn", "winner", "loser")
NEED_AN_UPCARD = ("upcard_sets_limit", "spades_double")
_HOLLYWOOD_COLUMNS = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A rule set, as docs/interface.md defines it. The default is one hand of standard gin."""

    target: int = ONE_HAND
    knock_limit: int = 10
    gin_bonus: int = 25
    undercut_bonus: int = 25
    upcard_sets_limit: bool = False
    spades_double: bool = False
    big_gin: bool = False
    big_gin_bonus: int = 31
    hand_bonus: int = 0
    """The bonus for each hand won. Like the game bonus, it is added when the game ends."""
    game_bonus: int = 0
    shutout_doubles_points: bool = False
    hollywood: bool = False
    fiftieth_card: bool = False
    next_dealer: str = NEXT_DEALERS[0]
    eleven_card_deal: bool = False
    """The non-dealer gets the card that would be turned up, and begins by discarding."""

    def __post_init__(self) -> None:
        if not ONE_HAND <= self.target <= MAX_TARGET:
            raise ValueError(f"The target must be from 1 to {MAX_TARGET}, or 0 for one hand.")
        bonuses = self.gin_bonus, self.undercut_bonus, self.hand_bonus, self.game_bonus
        if min(self.knock_limit, self.big_gin_bonus, *bonuses) < 0:
            raise ValueError("The knock limit and the bonuses cannot be negative.")
        if self.next_dealer not in NEXT_DEALERS:
            raise ValueError(f"The rule next_dealer must be one of: {', '.join(NEXT_DEALERS)}.")
        for name in NEED_AN_UPCARD:
            if self.eleven_card_deal and getattr(self, name):
                raise ValueError(f"The rule {name} needs an upcard, and eleven_card_deal has none.")

    @property
    def columns(self) -> int:
        """How many games are scored side by side. Hollywood has three, unless it is one hand."""
        return _HOLLYWOOD_COLUMNS if self.hollywood and self.target else 1

    @property
    def big_gin_earns(self) -> int:
        """The bonus for big gin, which is never less than the bonus for ordinary gin."""
        return max(self.big_gin_bonus, self.gin_bonus)

    @property
    def needs_upcard(self) -> bool:
        return any(getattr(self, name) for name in NEED_AN_UPCARD)

    def limit_with(self, upcard: Card | None) -> int:
        """Return the knock limit. Where the upcard sets it (Oklahoma), an ace allows only gin."""
        if not (self.upcard_sets_limit and upcard):
            return self.knock_limit
        return min(self.knock_limit, upcard.points if upcard.rank else 0)

    def multiplier_with(self, upcard: Card | None) -> int:
        return 2 if self.spades_double and upcard and SUITS[upcard.suit] == "S" else 1


STANDARD = Rules()
PRESETS = {
    "standard": STANDARD,
    "oklahoma": Rules(upcard_sets_limit=True),
    "straight": Rules(knock_limit=0),
    "traditional": Rules(hand_bonus=25, game_bonus=100),
    "old": Rules(gin_bonus=20, undercut_bonus=10, hand_bonus=20, game_bonus=100),
}
_FIELD_TYPES = {field.name: field.type for field in fields(Rules)}


def departures_of(rules: Rules) -> dict[str, object]:
    """Return the name and value of each rule that differs from the standard one."""
    values = ((name, getattr(rules, name)) for name in _FIELD_TYPES)
    return {name: value for name, value in values if value != getattr(STANDARD, name)}


def read_rules(values: object) -> Rules:
    """Read rules from JSON. A rule that is left out is the standard one."""
    if not isinstance(values, dict):
        raise ValueError(f"The rules must be an object, or one of: {', '.join(PRESETS)}.")
    for name, value in values.items():
        if type(value) is not _FIELD_TYPES.get(name):
            raise ValueError(f"{name[:30]!r} is not a rule, or has the wrong kind of value.")
    return Rules(**values)
