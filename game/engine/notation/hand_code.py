"""A finished hand as a code that fits in an address. docs/interface.md describes the form.

People keep these addresses, so nothing that a code means may change. That is why the letters and
the usual rules are written out here, and not taken from the rest of the engine.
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
    usual: int
    most: int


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
_IN_ORDER = [parse_card(rank + suit) for suit in "CDHS" for rank in "A23456789TJQK"]
_CARDS = dict(zip(ascii_uppercase + ascii_lowercase, _IN_ORDER, strict=True))
_MOVES = (
    {"0": PASS, "1": TAKE, "2": DRAW, "4": BIG_GIN}
    | {letter: Move(Action.DISCARD, card) for letter, card in _CARDS.items()}
    | {f"3{letter}": Move(Action.KNOCK, card) for letter, card in _CARDS.items()}
)
_TEXTS = {value: text for table in (_DEALERS, _CARDS, _MOVES) for text, value in table.items()}

_RULE, _MOVE = f"[{''.join(_RULES)}][0-9]{{1,3}}", "[0124]|3?[A-Za-z]"
_FORM = re.compile(
    f"1(?P<dealer>[sc])(?P<rules>(?:{_RULE}){{0,{len(_RULES)}}})-(?P<deck>[A-Za-z]{{52}})"
    f"-(?P<moves>(?:{_MOVE}){{1,200}})-[0-9a-f]{{8}}"
)


class PlayedHand(NamedTuple):
    """One hand, with nothing of its game. South is the sender, and North the computer."""

    deck: list[Card]
    dealer: Seat
    rules: Rules
    moves: list[Move]

    def states(self, score: tuple[int, int] = (0, 0)) -> list[State]:
        """The state at the deal, and after each move."""
        states = [deal(self.deck, self.dealer, self.rules, score)]
        for move in self.moves:
            states.append(play(states[-1], move))
        return states


def write_code(hand: PlayedHand) -> str:
    """Of the rules, only those that bear on a single hand are written."""
    values = ((letter, getattr(hand.rules, rule.name)) for letter, rule in _RULES.items())
    rules = "".join(f"{key}{value:d}" for key, value in values if value != _RULES[key].usual)
    deck, moves = ("".join(_TEXTS[each] for each in part) for part in (hand.deck, hand.moves))
    text = f"1{_TEXTS[hand.dealer]}{rules}-{deck}-{moves}"
    return f"{text}-{crc32(text.encode()):08x}"


def read_code(code: str) -> PlayedHand:
    """Raises ValueError unless the code is whole, and holds a legal hand played to its end."""
    if not (parts := _FORM.fullmatch(code)):
        raise ValueError("That is not the code of a hand.")
    hand = PlayedHand(
        deck=[_CARDS[letter] for letter in parts["deck"]],
        dealer=_DEALERS[parts["dealer"]],
        rules=_rules_in(parts["rules"]),
        moves=[_MOVES[text] for text in re.findall(_MOVE, parts["moves"])],
    )
    # This checks the checksum, and that a hand has only one code.
    if write_code(hand) != code:
        raise ValueError("The code has been changed.")
    if hand.states()[-1].public.phase is not Phase.OVER:
        raise ValueError("The hand is not over.")
    return hand


def _rules_in(text: str) -> Rules:
    values = {rule.name: rule.usual for rule in _RULES.values()}
    for each in re.findall(_RULE, text):
        rule, value = _RULES[each[0]], int(each[1:])
        if value > rule.most:
            raise ValueError(f"The rule {rule.name} cannot be over {rule.most}.")
        values[rule.name] = type(rule.usual)(value)
    return read_rules(values)
