"""Encodes a finished hand as a code that fits in a URL. docs/interface.md describes the format.

People keep these URLs, so the meaning of a code must never change. That is why the letters and the
default rules are written out here, and not taken from the rest of the engine.
"""

import re
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple
from zlib import crc32

from game.engine.cards import Card, parse_card
from game.engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, Move, Seat
from game.engine.public import Phase
from game.engine.rules import Rules, read_rules
from game.engine.state import State, deal, play


class _Rule(NamedTuple):
    name: str
    default: int
    maximum: int


_RULES = {
    "k": _Rule("knock_limit", 10, 10),
    "g": _Rule("gin_bonus", 25, 100),
    "u": _Rule("undercut_bonus", 25, 100),
    "o": _Rule("upcard_sets_limit", False, 1),
    "s": _Rule("spades_double", False, 1),
    "b": _Rule("big_gin", False, 1),
    "f": _Rule("fiftieth_card", False, 1),
    "n": _Rule("big_gin_bonus", 31, 100),
    "e": _Rule("eleven_card_deal", False, 1),
}
_DEALERS = {"s": Seat.SOUTH, "c": Seat.NORTH}
_DECK = [parse_card(rank + suit) for suit in "CDHS" for rank in "A23456789TJQK"]
_CARDS = dict(zip(ascii_uppercase + ascii_lowercase, _DECK, strict=True))
_MOVES = (
    {"0": PASS, "1": TAKE, "2": DRAW, "4": BIG_GIN}
    | {letter: Move(Action.DISCARD, card) for letter, card in _CARDS.items()}
    | {f"3{letter}": Move(Action.KNOCK, card) for letter, card in _CARDS.items()}
)
_TEXTS = {value: text for table in (_DEALERS, _CARDS, _MOVES) for text, value in table.items()}

_RULE = f"[{''.join(_RULES)}][0-9]{{1,3}}"
_MOVE = "[0124]|3?[A-Za-z]"
_CODE_PATTERN = re.compile(
    f"1(?P<dealer>[sc])(?P<rules>(?:{_RULE}){{0,{len(_RULES)}}})-(?P<deck>[A-Za-z]{{52}})"
    f"-(?P<moves>(?:{_MOVE}){{1,200}})-[0-9a-f]{{8}}"
)


class PlayedHand(NamedTuple):
    """One hand, without its game's score. South is the person, and North is the computer."""

    deck: list[Card]
    dealer: Seat
    rules: Rules
    moves: list[Move]

    def states(self, score: tuple[int, int] = (0, 0)) -> list[State]:
        """Return the state at the deal, followed by the state after each move."""
        states = [deal(self.deck, self.dealer, self.rules, score)]
        for move in self.moves:
            states.append(play(states[-1], move))
        return states


def write_code(hand: PlayedHand) -> str:
    """Return the hand's code, which leaves out the rules that affect only a whole game."""
    values = ((letter, getattr(hand.rules, rule.name)) for letter, rule in _RULES.items())
    rules = "".join(f"{key}{value:d}" for key, value in values if value != _RULES[key].default)
    deck = "".join(_TEXTS[card] for card in hand.deck)
    moves = "".join(_TEXTS[move] for move in hand.moves)
    text = f"1{_TEXTS[hand.dealer]}{rules}-{deck}-{moves}"
    return f"{text}-{crc32(text.encode()):08x}"


def read_code(code: str) -> PlayedHand:
    """Raises ValueError unless the code is intact, and its hand is legal and finished."""
    if not (parts := _CODE_PATTERN.fullmatch(code)):
        raise ValueError("That is not the code of a hand.")
    values = {rule.name: rule.default for rule in _RULES.values()}
    for text in re.findall(_RULE, parts["rules"]):
        rule, value = _RULES[text[0]], int(text[1:])
        if value > rule.maximum:
            raise ValueError(f"The rule {rule.name} cannot be over {rule.maximum}.")
        values[rule.name] = type(rule.default)(value)
    deck = [_CARDS[letter] for letter in parts["deck"]]
    moves = [_MOVES[text] for text in re.findall(_MOVE, parts["moves"])]
    hand = PlayedHand(deck, _DEALERS[parts["dealer"]], read_rules(values), moves)
    # Encoding the hand again verifies the checksum, and ensures that each hand has only one code.
    if write_code(hand) != code:
        raise ValueError("The code has been changed.")
    if hand.states()[-1].public.phase is not Phase.OVER:
        raise ValueError("The hand is not over.")
    return hand
