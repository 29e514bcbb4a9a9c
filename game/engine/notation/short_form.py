"""A position in a game to 100 by the standard rules, as a text short enough for a URL.

Hyphens join its parts: the cards held; the upcard, then every turn so far; and the player's and the
opponent's scores, unless both are 0. A turn is `p` for a pass, a card for a draw and that discard,
or `t` and a card for a take and that discard. A final `t` is a take that has just been made. The
player is to move, so the number of turns shows who dealt. People keep these URLs, so the format
must never change.

>>> write_short(read_short("3C4C5C8DTD8HJHQHKH8S-2SppKSt9C-40-85"))
'3C4C5C8DTD8HJHQHKH8S-2SppKSt9C-40-85'
"""

import re

from game.engine.cards import parse_card, parse_cards
from game.engine.moves import Action
from game.engine.notation.replay import PLAYER, position_after
from game.engine.position import Position
from game.engine.public import at_the_deal
from game.engine.rules import HAND_SIZE, Rules

RULES = Rules(target=100)

_CARD = "[A2-9TJQK][CDHS]"
_TURN = f"p|t?{_CARD}"
_PATTERN = re.compile(
    f"(?P<held>(?:{_CARD}){{10,11}})-(?P<upcard>{_CARD})(?P<turns>(?:{_TURN}){{0,90}})(?P<took>t?)"
    "(?:-(?P<own>[0-9]{1,2})-(?P<other>[0-9]{1,2}))?"
)
_LETTERS = {Action.PASS: "p", Action.TAKE: "t", Action.DRAW: ""}


def write_short(position: Position) -> str:
    public, seat = position.public, position.seat
    turns = "".join(_LETTERS.get(step.action, str(step.card)) for step in public.history)
    score = f"-{public.score[seat]}-{public.score[seat.other]}" if any(public.score) else ""
    return f"{''.join(map(str, position.held))}-{public.upcard}{turns}{score}"


def read_short(text: str) -> Position:
    """Return the position in a text. Raises ValueError if it is malformed or impossible."""
    if not (parts := _PATTERN.fullmatch(text)):
        raise ValueError("That is not the short form of a position.")
    held = re.findall(_CARD, parts["held"])
    turns = re.findall(_TURN, parts["turns"])
    moves = []
    for turn in turns:
        pick_up = "take" if turn.startswith("t") else "draw"
        moves += ["pass"] if turn == "p" else [pick_up, f"discard {turn[-2:]}"]
    if parts["took"] or len(held) > HAND_SIZE:
        moves.append("take" if parts["took"] else "draw")
    dealer = PLAYER if len(turns) % 2 else PLAYER.other
    score = int(parts["own"] or 0), int(parts["other"] or 0)
    dealt = at_the_deal(parse_card(parts["upcard"]), dealer, RULES, score)
    return position_after(dealt, moves, parse_cards(" ".join(held)))
