"""A position as one line of JSON, for bots and puzzles' signed URLs. See docs/interface.md."""

import json
from dataclasses import replace
from typing import Any, TypeVar

from game.engine.cards import parse_card, parse_cards
from game.engine.notation.replay import PLAYER, position_after
from game.engine.position import Position
from game.engine.public import at_the_deal
from game.engine.rules import PRESETS, STANDARD, Rules, departures_of, read_rules

_TYPE_NAMES = {str: "text", bool: "true or false", list: "a list", int: "a whole number"}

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
    """Return the position as South sees it. Raises ValueError if it is malformed or impossible."""
    try:
        values = json.loads(text)
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise ValueError("A request is one JSON object on one line.")

    rules = _read_rules_and_target(values)
    score = _field(values, "score", list)
    highest = rules.target - 1 if rules.target else 10**6
    if len(score) != 2 or not all(type(total) is int and 0 <= total <= highest for total in score):
        raise ValueError('"score" must be two whole numbers, from 0 and below the target.')
    dealer = PLAYER if _field(values, "dealer", bool) else PLAYER.other
    if rules.eleven_card_deal and values.get("upcard") is not None:
        raise ValueError('The eleven-card deal has no "upcard", so leave it out.')
    upcard = None if rules.eleven_card_deal else parse_card(_field(values, "upcard", str))
    moves = map(str, _field(values, "moves", list))
    held = parse_cards(_field(values, "hand", str))
    # The key "drawn" is optional, and a value that cannot be the card just drawn is ignored.
    drawn = next((card for card in held if str(card) == values.get("drawn")), None)
    return position_after(at_the_deal(upcard, dealer, rules, tuple(score)), moves, held, drawn)


def _field(values: dict[str, Any], name: str, kind: type[T]) -> T:
    value = values.get(name)
    if type(value) is not kind:
        raise ValueError(f'"{name}" must be {_TYPE_NAMES[kind]}.')
    return value


def _read_rules_and_target(values: dict[str, Any]) -> Rules:
    given = values.get("rules")
    if isinstance(given, str) and given in PRESETS:
        rules = PRESETS[given]
    else:
        rules = STANDARD if given is None else read_rules(given)
    return replace(rules, target=_field(values, "target", int))
