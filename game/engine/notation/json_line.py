"""A position as one line of JSON. Bots read this form, and puzzles' signed addresses hold it.

docs/interface.md describes the keys.
"""

import json
from dataclasses import replace
from typing import Any, TypeVar

from game.engine.cards import Card, Cards, parse_card, parse_cards
from game.engine.moves import TAKE, Action, Move, Seat, parse_move
from game.engine.position import Position, legal_moves, objection
from game.engine.public import Phase, PublicState, advance, at_the_deal
from game.engine.rules import HAND_SIZE, PRESETS, STANDARD, Rules, departures_of, read_rules

# The text names no seat, so every position is read as South's.
_READER = Seat.SOUTH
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
    dealer = _READER if _field(values, "dealer", bool) else _READER.other
    public = at_the_deal(_upcard(values, rules), dealer, rules, tuple(score))
    for number, move in enumerate(_field(values, "moves", list), start=1):
        try:
            public = _replay(public, parse_move(str(move)))
        except ValueError as error:
            raise ValueError(f"Move {number}: {error}") from None

    held = parse_cards(_field(values, "hand", str))
    position = Position(_READER, public, held, public.just_taken or _drawn(values, public, held))
    _check_held(position)
    return position


def _upcard(values: dict[str, Any], rules: Rules) -> Card | None:
    if not rules.eleven_card_deal:
        return parse_card(_field(values, "upcard", str))
    if values.get("upcard") is not None:
        raise ValueError('The eleven-card deal has no "upcard", so leave it out.')
    return None


def _drawn(values: dict[str, Any], public: PublicState, held: Cards) -> Card | None:
    """The key is optional, and any value that is not a card just drawn is ignored."""
    has_drawn = public.phase is Phase.DISCARD and public.history
    cards = held - public.seen_in_hand(_READER) if has_drawn else Cards()
    return next((card for card in cards if str(card) == values.get("drawn")), None)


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


def _replay(public: PublicState, move: Move) -> PublicState:
    seat, card = public.to_move, move.card
    if move.action is Action.KNOCK:
        raise ValueError("A knock ends the hand.")
    if card and (card in public.pile or card in public.seen_in_hand(seat.other)):
        raise ValueError(f"The {card.name} is somewhere else.")
    # The cards held earlier are unknown. So the mover is assumed to have held any card that they
    # threw, and a take of the fiftieth card is checked at the end, against the cards held now.
    if move == TAKE and public.phase is Phase.OFFER:
        return advance(public, move)
    if refusal := objection(Position(seat, public, Cards.of([card] if card else []), None), move):
        raise ValueError(refusal)
    return advance(public, move)


def _check_held(position: Position) -> None:
    """Check that the reader is to move, and that the cards held agree with the moves."""
    public, held = position.public, position.held
    if public.phase is Phase.OVER:
        raise ValueError("The hand is over.")
    if public.to_move is not _READER:
        raise ValueError("It is the other side's turn.")
    if len(held) != (size := HAND_SIZE + (public.phase is Phase.DISCARD)):
        raise ValueError(f"The hand should have {size} cards, not {len(held)}.")
    theirs = public.seen_in_hand(_READER.other)
    if misplaced := held & (Cards.of(public.pile) | theirs):
        raise ValueError(f"The {min(misplaced).name} cannot be in the hand.")
    if missing := public.seen_in_hand(_READER) - held:
        raise ValueError(f"The {min(missing).name} was taken, and is missing from the hand.")
    if len(theirs) > HAND_SIZE:
        raise ValueError("The other side would hold more than ten cards.")
    if public.is_fiftieth_card and not legal_moves(position):
        raise ValueError("The last discard was taken, and it allows no knock.")
