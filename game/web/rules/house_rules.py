"""Each house rule, described once: its field, its input, its limits and its sentence.

The forms, the rules page and every list of rules in force are made from `HOUSE_RULES`.
"""

from dataclasses import asdict, dataclass
from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from game.engine.rules import STANDARD, Rules
from game.web.common.text import Text


class Topic(StrEnum):
    """The section of the rules page that a rule belongs in."""

    DEAL = "deal"
    KNOCK = "knock"
    GIN = "gin"
    DEAD = "dead"
    WINNING = "winning"


@dataclass(frozen=True)
class HouseRule:
    """A tick box, unless it has `most`, for a number, or `choices`, for a list."""

    name: str
    """The field of `Rules`, and of the form."""
    topic: Topic
    label: Text
    sentence: Text = ""
    """What the rule says when it is not the standard one. It may use any field of `Rules`."""

    note: Text = ""
    most: int = 0
    choices: tuple[tuple[str, Text], ...] = ()
    sentence_at: tuple[tuple[object, Text], ...] = ()
    """Sentences that take the place of `sentence` at particular values."""
    is_offered: bool = True

    def in_words(self, rules: Rules) -> str:
        values = asdict(rules) | {"big_gin_bonus": rules.big_gin_earns}
        return str(dict(self.sentence_at).get(values[self.name], self.sentence)) % values


HOUSE_RULES = (
    HouseRule(
        "upcard_sets_limit",
        Topic.KNOCK,
        _("The upcard sets the limit"),
        _(
            "The first upcard's value sets the knock limit, up to %(knock_limit)s; "
            "an ace means gin only."
        ),
        # The form offers this rule as the game Oklahoma.
        is_offered=False,
    ),
    HouseRule(
        "eleven_card_deal",
        Topic.DEAL,
        _("Eleven-card deal"),
        _("There is no upcard. The player who did not deal gets eleven cards, and discards first."),
        note=_("No upcard: the non-dealer discards first"),
    ),
    HouseRule(
        "spades_double",
        Topic.WINNING,
        _("Spades double"),
        _("A spade as the first upcard doubles the hand's score, bonus included."),
        note=_("When the first upcard is a spade"),
    ),
    HouseRule(
        "big_gin",
        Topic.GIN,
        _("Big gin"),
        _("Big gin, with all eleven cards melded and no discard, earns %(big_gin_bonus)s."),
        note=_("All eleven cards melded, with no discard"),
    ),
    HouseRule(
        "hollywood",
        Topic.WINNING,
        _("Hollywood"),
        _(
            "Three games are scored at once. A player's first win goes into the first open game, "
            "and each later win into one game more. A finished game takes no more points, and "
            "whoever wins two of the three is the winner."
        ),
        note=_("Three games scored at once"),
    ),
    HouseRule(
        "fiftieth_card",
        Topic.DEAD,
        _("The fiftieth card"),
        _(
            "With two cards left in the stock, the other player may still take the last discard, "
            "but only to knock."
        ),
        note=_("The last discard may be taken to knock"),
    ),
    HouseRule(
        "knock_limit",
        Topic.KNOCK,
        _("Knock limit"),
        _("A knock needs %(knock_limit)s or less."),
        most=STANDARD.knock_limit,
        sentence_at=((0, _("There is no knocking: only gin ends a hand.")),),
    ),
    HouseRule(
        "gin_bonus", Topic.GIN, _("Gin bonus"), _("The gin bonus is %(gin_bonus)s."), most=100
    ),
    # The sentence for big gin gives this number.
    HouseRule("big_gin_bonus", Topic.GIN, _("Big gin bonus"), most=100),
    HouseRule(
        "undercut_bonus",
        Topic.KNOCK,
        _("Undercut bonus"),
        _("The undercut bonus is %(undercut_bonus)s."),
        most=100,
    ),
    HouseRule(
        "hand_bonus",
        Topic.WINNING,
        _("Bonus for each hand won"),
        _("When a game to a target is over, each hand won adds %(hand_bonus)s."),
        most=100,
    ),
    HouseRule(
        "game_bonus",
        Topic.WINNING,
        _("Game bonus"),
        _(
            "The winner of a game to a target adds %(game_bonus)s, "
            "or twice that if the loser won no hand."
        ),
        most=500,
    ),
    HouseRule(
        "shutout_doubles_points",
        Topic.WINNING,
        _("A shutout doubles the points"),
        _("If the loser of a game to a target won no hand, the winner's points count twice."),
        note=_("When the loser won no hand"),
    ),
    HouseRule(
        "next_dealer",
        Topic.DEAL,
        _("Who deals next"),
        choices=(("in turn", _("In turn")), ("winner", _("The winner")), ("loser", _("The loser"))),
        sentence_at=(
            ("winner", _("The winner of a hand deals the next one.")),
            ("loser", _("The loser of a hand deals the next one.")),
        ),
    ),
)
NAMES = tuple(rule.name for rule in HOUSE_RULES)


def departures(rules: Rules, topic: Topic | None = None) -> list[str]:
    """A sentence for each way in which these rules are not the standard ones."""
    sentences = (
        rule.in_words(rules)
        for rule in HOUSE_RULES
        if getattr(rules, rule.name) != getattr(STANDARD, rule.name) and topic in (None, rule.topic)
    )
    return list(filter(None, sentences))
