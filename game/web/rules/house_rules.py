"""A description of each house rule: its form input, and the sentence that explains it.

The forms, the rules page and every list of a game's rules are generated from `HOUSE_RULES`.
"""

from dataclasses import asdict, dataclass, field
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
    """A field of `Rules`. Its input is a checkbox, unless it has a `maximum` or `choices`."""

    name: str
    """The name of the field in `Rules`, and in the form."""
    topic: Topic
    label: Text
    sentence: Text = ""
    """Explains the rule when it is not standard. Any field of `Rules` may be a placeholder."""
    note: Text = ""
    """The small print beside the rule's checkbox."""
    maximum: int = 0
    choices: dict[str, Text] = field(default_factory=dict)
    sentences_by_value: dict[object, Text] = field(default_factory=dict)
    """Sentences that replace `sentence` when the rule has a particular value."""
    has_own_input: bool = True

    def describe(self, rules: Rules) -> str:
        values = asdict(rules) | {"big_gin_bonus": rules.big_gin_earns}
        return str(self.sentences_by_value.get(values[self.name], self.sentence)) % values


HOUSE_RULES = (
    HouseRule(
        "upcard_sets_limit",
        Topic.KNOCK,
        _("The upcard sets the limit"),
        _(
            "The first upcard's value sets the knock limit, up to %(knock_limit)s; "
            "an ace means gin only."
        ),
        # A player switches this rule on by choosing the game Oklahoma.
        has_own_input=False,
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
        maximum=STANDARD.knock_limit,
        sentences_by_value={0: _("There is no knocking: only gin ends a hand.")},
    ),
    HouseRule(
        "gin_bonus", Topic.GIN, _("Gin bonus"), _("The gin bonus is %(gin_bonus)s."), maximum=100
    ),
    # This rule has no sentence, because the sentence for big gin states the bonus.
    HouseRule("big_gin_bonus", Topic.GIN, _("Big gin bonus"), maximum=100),
    HouseRule(
        "undercut_bonus",
        Topic.KNOCK,
        _("Undercut bonus"),
        _("The undercut bonus is %(undercut_bonus)s."),
        maximum=100,
    ),
    HouseRule(
        "hand_bonus",
        Topic.WINNING,
        _("Bonus for each hand won"),
        _("When a game to a target is over, each hand won adds %(hand_bonus)s."),
        maximum=100,
    ),
    HouseRule(
        "game_bonus",
        Topic.WINNING,
        _("Game bonus"),
        _(
            "The winner of a game to a target adds %(game_bonus)s, "
            "or twice that if the loser won no hand."
        ),
        maximum=500,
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
        choices={"in turn": _("In turn"), "winner": _("The winner"), "loser": _("The loser")},
        sentences_by_value={
            "winner": _("The winner of a hand deals the next one."),
            "loser": _("The loser of a hand deals the next one."),
        },
    ),
)


def departures(rules: Rules, topic: Topic | None = None) -> list[str]:
    """Return a sentence for each rule that differs from the standard game, in `topic` if given."""
    sentences = (
        rule.describe(rules)
        for rule in HOUSE_RULES
        if getattr(rules, rule.name) != getattr(STANDARD, rule.name) and topic in (None, rule.topic)
    )
    return list(filter(None, sentences))
