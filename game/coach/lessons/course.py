"""Every lesson's exercises. A lesson's key is in addresses and is stored: never rename one."""

from collections.abc import Mapping, Sequence

from game.coach.lessons.choosing import PRINCIPLE_LESSONS, Choosing
from game.coach.picking import Ask, Picking
from game.engine.cards import parse_cards


def _picking(ask: Ask, held: str, knocker: str = "") -> Picking:
    return Picking(ask, parse_cards(held), parse_cards(knocker) if knocker else None)


RULE_LESSONS = {
    "melds": (
        _picking(Ask.SET, "2D 3S 5C 8C 8H 8S TD JC KH KS"),
        _picking(Ask.RUN, "AS 2H 4D 5D 6D 8C 9H TS QS KS"),
        _picking(Ask.DEADWOOD, "AH 3C 4C 5C 6C 7D JD JH JS KC"),
        _picking(Ask.SHARED_CARD, "2C 2D 2S 7C 7D 7H 8H 9H AS KD"),
    ),
    "lay-offs": (
        _picking(Ask.LAY_OFF, "2C 3C 4C 7C 7D 7S AD 5S 9H KD", "4H 5H 6H 9C 9D 9S JS QS KS 3D"),
        _picking(Ask.CHAIN, "AC 2C 3C QC QD QH 4S 8D 9D TH", "5D 6D 7D KC KH KS JC JH JS 4C"),
        _picking(Ask.UNDERCUT, "4D 5D 6D KC KD KS AS 3H 8C TH", "7H 8H 9H 5C 6C 7C QC QD QS 9S"),
    ),
}

LESSONS: Mapping[str, Sequence[Picking | Choosing]] = {
    **RULE_LESSONS,
    **{principle.value: exercises for principle, exercises in PRINCIPLE_LESSONS.items()},
}
FIRST_HAND = "first-hand"
KEYS = (FIRST_HAND, *LESSONS)
