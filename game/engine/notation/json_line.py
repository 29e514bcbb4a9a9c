"""A position as one line of JSON. Bots read this form, and puzzles' signed addresses hold it.

docs/interface.md describes the keys.
"""

import json
from dataclasses import replace
from typing import Any, TypeVar

from game.engine.cards import Card, parse_card, parse_cards
from game.engine.notation.retracing import READER, position_after
from game.engine.position import Position
from game.engine.public import at_the_deal
from game.engine.rules import PRESETS, STANDARD, Rules, departures_of, read_rules

_KINDS = {str: "text", bool: "true or false", list: "a list", int: "a whole number"}

T = TypeVar("T")


def write_position(position: Position) -> str:
    public = position.public
    values = {
        "hand": str(position.held),
        "dealer": public.dealer is position.seat,
        "upcard": str(public.upcard),
        "moves": [str(step.move) for step in public.history],
        "score": [public.score[position.seat], public.score[position.seat.other]],
        "target": public.rules.target,
    }
    if not public.upcard:
        del values["upcard"]
    if position.new_card and not public.just_taken:
        values["drawn"] = str(position.new_card)
    if departures := departures_of(replace(public.rules, target=STANDARD.target)):
        values["rules"] = departures
    return json.dumps(values)


def read_position(text: str | bytes) -> Position:
    """Raises ValueError, naming the cause, unless the position is possible and South is to move."""
    try:
        values = json.loads(text)
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise ValueError("A request is one JSON object on one line.")

    rules, score = _rules(values), _field(values, "score", list)
    highest = rules.target - 1 if rules.target else 10**6
    if len(score) != 2 or not all(type(each) is int and 0 <= each <= highest for each in score):
        raise ValueError('"score" must be two whole numbers, from 0 and below the target.')
    dealer = READER if _field(values, "dealer", bool) else READER.other
    dealt = at_the_deal(_upcard(values, rules), dealer, rules, tuple(score))
    moves, held = _field(values, "moves", list), parse_cards(_field(values, "hand", str))
    # This key is optional, and any value that is not a card just drawn is ignored.
    drawn = next((card for card in held if str(card) == values.get("drawn")), None)
    return position_after(dealt, map(str, moves), held, drawn)


def _upcard(values: dict[str, Any], rules: Rules) -> Card | None:
    if not rules.eleven_card_deal:
        return parse_card(_field(values, "upcard", str))
    if values.get("upcard") is not None:
        raise ValueError('The eleven-card deal has no "upcard", so leave it out.')
    return None


def _field(values: dict[str, Any], name: str, kind: type[T]) -> T:
    value = values.get(name)
    if type(value) is not kind:
        raise ValueError(f'"{name}" must be {_KINDS[kind]}.')
    return value


def _rules(values: dict[str, Any]) -> Rules:
    given = values.get("rules")
    if given is None:
        rules = STANDARD
    elif isinstance(given, str) and given in PRESETS:
        rules = PRESETS[given]
    else:
        rules = read_rules(given)
    return replace(rules, target=_field(values, "target", int))
