"""The pictures in the rules. The engine works them out, so they cannot disagree with it."""

from dataclasses import dataclass, replace

from game.engine import Rules, deadwood, parse_cards, settle
from game.engine.cards import Card, parse_card
from game.engine.melds import arrange
from game.engine.moves import Seat
from game.engine.result import Result
from game.engine.rules import PRESETS
from game.engine.scoring import Outcome
from game.store.snapshot import COMPUTER, VISITOR, ScoredHand
from game.web.common.hands import FaceUpHand, ScoreTerm, face_up_hand, score_terms, settled_hands
from game.web.rules import house_rules
from game.web.table.score_sheet import ScoreSheet, sheet_for

_KNOCK = "4H 5H 6H 9C 9D 9S JS QS KS 5C", "2H 3H 7C 7D 7S TD JD QD 4S 8C"
_GIN = "3S 4S 5S 6S TC TD TH JD QD KD", "7S 2C 2D 2H 6C 7C 8C AH 4D 5H"


@dataclass(frozen=True)
class PicturedKnock:
    knocker: FaceUpHand
    defender: FaceUpHand
    terms: list[ScoreTerm]


def rule_examples(rules: Rules) -> dict[str, FaceUpHand | PicturedKnock | None]:
    return {
        "set": _hand("8C 8H 8S"),
        "run": _hand("AD 2D 3D 4D"),
        "wrap": _hand("QS KS AS"),
        "shared": _hand("7C 7D 7H 8H 9H"),
        "knock": _knock(*_KNOCK, rules),
        "undercut": _knock("2C 3C 4C 8D 8H 8S JH QH KH 7S", "8C 5D 6D 7D TC TD TS AS 2H 3S", rules),
        "gin": _knock(*_GIN, rules),
    }


def for_oklahoma(rules: Rules) -> dict[str, object]:
    doubled = replace(rules, spades_double=True)
    upcards, spade = map(parse_card, ("QH", "7H", "3D", "AC")), parse_card("8S")
    return {
        "limits": [(card, rules.limit_with(card)) for card in upcards],
        "waiting": _hand(_KNOCK[0]),
        "spade": spade,
        "doubling": house_rules.departures(doubled, house_rules.Topic.WINNING),
        "doubled": _knock(*_KNOCK, doubled, spade),
    }


def for_straight(rules: Rules) -> dict[str, object]:
    return {"waiting": _hand("3S 4S 5S TC TD TH JD QD KD AC"), "gin": _knock(*_GIN, rules)}


def for_hollywood(rules: Rules) -> dict[str, object]:
    return {"sheet": _sheet(rules, (VISITOR, 18), (COMPUTER, 9), (VISITOR, 22), (VISITOR, 14))}


def for_traditional(rules: Rules) -> dict[str, object]:
    return {
        "sheet": _sheet(rules, (VISITOR, 34), (COMPUTER, 21), (VISITOR, 40), (VISITOR, 29)),
        "shutout": _sheet(rules, (VISITOR, 47), (VISITOR, 56)),
        "old": house_rules.departures(PRESETS["old"]),
    }


def _sheet(rules: Rules, *wins: tuple[Seat, int]) -> ScoreSheet:
    hands = [
        ScoredHand(0, number, (0, 0), Result(Outcome.KNOCK, winner, points))
        for number, (winner, points) in enumerate(wins, start=1)
    ]
    return sheet_for(hands, rules)


def _hand(text: str) -> FaceUpHand:
    return face_up_hand(arrange(parse_cards(text)))


def _knock(
    knocker: str, defender: str, rules: Rules, upcard: Card | None = None
) -> PicturedKnock | None:
    if deadwood(parse_cards(knocker)) > rules.knock_limit:
        return None
    settlement = settle(parse_cards(knocker), parse_cards(defender), rules, upcard)
    return PicturedKnock(*settled_hands(settlement), score_terms(settlement))
