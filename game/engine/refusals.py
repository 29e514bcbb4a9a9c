"""The reasons why the rules refuse a move, or refuse to score two hands.

These English messages are for the public Python functions and the bot protocol. The web pages have
their own translated sentence for each reason.
"""

from enum import Enum
from typing import NamedTuple

from game.engine.cards import Card


class Reason(Enum):
    HAND_OVER = "This hand is over."
    NOT_YOUR_TURN = "It is not your turn."
    MUST_TAKE_OR_PASS = "First take the upcard, or pass."
    MUST_DRAW = "You both passed, so you must draw from the stock."
    MUST_TAKE_OR_DRAW = "First take the top discard, or draw from the stock."
    MUST_DISCARD = "You have eleven cards, so discard one."
    NO_CARD_NAMED = "First choose the card to discard."
    NOT_HELD = "You do not hold the {card.name}."
    JUST_TAKEN = "You just took the {card.name}, so it cannot go back this turn."
    OVER_THE_LIMIT = "That leaves {number} deadwood, and a knock needs {limit} or less."
    NOT_GIN = "That leaves {number} deadwood, and only gin ends this hand."
    FIFTIETH_ONLY_TO_KNOCK = "The last discard may be taken only to knock, so take it or pass."
    FIFTIETH_CANNOT_KNOCK = "The {card.name} would not let you knock, so pass."
    FIFTIETH_MUST_KNOCK = "You took the last discard, so you must knock."

    # These refuse cards that were entered to be scored or analysed, and not a move.
    REPEATED = "The {card.name} is there twice."
    IN_BOTH_HANDS = "The {card.name} is in both hands."
    KNOCKER_SIZE = "The knocker needs 10 cards, not {number}."
    DEFENDER_SIZE = "The defender needs 10 cards, not {number}."
    KNOCKER_OVER_THE_LIMIT = "The knocker has {number} deadwood, and a knock needs {limit} or less."
    KNOCKER_NOT_GIN = "The knocker has {number} deadwood, and only gin ends this hand."
    KNOCKER_NOT_BIG_GIN = "The knocker has 11 cards, and they do not all meld for big gin."
    NOT_A_MELD = "Each meld must be a set or a run of the knocker's cards, and share none of them."


class Refusal(NamedTuple):
    reason: Reason
    card: Card | None = None
    number: int = 0
    """The deadwood, or the number of cards, that the reason mentions."""
    limit: int = 0

    def __str__(self) -> str:
        return self.reason.value.format(**self._asdict())


class RefusedError(ValueError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class IllegalMoveError(RefusedError):
    """A move that the rules forbid."""
