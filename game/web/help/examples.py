"""The worked examples on the rules page and on the page of each variant.

The engine scores them, so they cannot disagree with the game.
"""

from dataclasses import replace

from game.engine import Rules, deadwood, parse_cards, settle
from game.engine.cards import Card, parse_card
from game.engine.melds import arrange
from game.engine.moves import Seat
from game.engine.result import Result
from game.engine.rules import PRESETS
from game.engine.scoring import Outcome
from game.store.snapshot import COMPUTER, VISITOR, ScoredHand
from game.web.common.hands import FaceUpHand, face_up_hand, score_terms, settled_hands
from game.web.rules import house_rules
from game.web.table.score_sheet import ScoreSheet, sheet_for

# Each pair is the knocker's hand and the defender's.
_KNOCK = "4H 5H 6H 9C 9D 9S JS QS KS 5C", "2H 3H 7C 7D 7S TD JD QD 4S 8C"
_UNDERCUT = "2C 3C 4C 8D 8H 8S JH QH KH 7S", "8C 5D 6D 7D TC TD TS AS 2H 3S"
_GIN = "3S 4S 5S 6S TC TD TH JD QD KD", "7S 2C 2D 2H 6C 7C 8C AH 4D 5H"


def for_rules_page(rules: Rules) -> dict[str, object]:
    return {
        "set": _hand("8C 8H 8S"),
        "run": _hand("AD 2D 3D 4D"),
        "ace_after_king": _hand("QS KS AS"),
        "shared_card": _hand("7C 7D 7H 8H 9H"),
        "knock": _knock(*_KNOCK, rules),
        "undercut": _knock(*_UNDERCUT, rules),
        "gin": _knock(*_GIN, rules),
    }


def for_oklahoma(rules: Rules) -> dict[str, object]:
    spades_double = replace(rules, spades_double=True)
    upcards = map(parse_card, ("QH", "7H", "3D", "AC"))
    spade = parse_card("8S")
    return {
        "limits": [(card, rules.limit_with(card)) for card in upcards],
        "hand": _hand(_KNOCK[0]),
        "spade": spade,
        "spades_double_sentences": house_rules.departures(spades_double, house_rules.Topic.WINNING),
        "doubled_knock": _knock(*_KNOCK, spades_double, spade),
    }


def for_straight(rules: Rules) -> dict[str, object]:
    return {"hand": _hand("3S 4S 5S TC TD TH JD QD KD AC"), "gin": _knock(*_GIN, rules)}


def for_hollywood(rules: Rules) -> dict[str, object]:
    return {"sheet": _sheet(rules, (VISITOR, 18), (COMPUTER, 9), (VISITOR, 22), (VISITOR, 14))}


def for_traditional(rules: Rules) -> dict[str, object]:
    return {
        "sheet": _sheet(rules, (VISITOR, 34), (COMPUTER, 21), (VISITOR, 40), (VISITOR, 29)),
        "shutout": _sheet(rules, (VISITOR, 47), (VISITOR, 56)),
        "old_scoring_sentences": house_rules.departures(PRESETS["old"]),
    }


def _sheet(rules: Rules, *wins: tuple[Seat, int]) -> ScoreSheet:
    """Return the score sheet of an imaginary game, given the winner and points of each hand."""
    hands = [
        ScoredHand(0, number, (0, 0), Result(Outcome.KNOCK, winner, points))
        for number, (winner, points) in enumerate(wins, start=1)
    ]
    return sheet_for(hands, rules)


def _hand(cards: str) -> FaceUpHand:
    return face_up_hand(arrange(parse_cards(cards)))


def _knock(
    knocker: str, defender: str, rules: Rules, upcard: Card | None = None
) -> dict[str, object] | None:
    """Return both hands and the sum that scores them, or None if the rules forbid this knock."""
    if deadwood(parse_cards(knocker)) > rules.knock_limit:
        return None
    settlement = settle(parse_cards(knocker), parse_cards(defender), rules, upcard)
    knocker_hand, defender_hand = settled_hands(settlement)
    return {"knocker": knocker_hand, "defender": defender_hand, "terms": score_terms(settlement)}
