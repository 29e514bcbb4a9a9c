"""Seeded input that is designed to cost the server as much processor time as possible."""

from random import Random

from game.engine import Rules
from game.engine.moves import TAKE, Action, Seat
from game.engine.notation.hand_code import PlayedHand
from game.engine.notation.typed.readings import MAX_LENGTH
from game.engine.position import legal_moves
from game.engine.public import Phase
from game.engine.rules import MAX_TAKES
from game.engine.state import deal, play
from game.lab.playing import shuffled_deck
from tests.typed_noise import NOISE

# These cards parse, but ambiguously, or only as a mixture of two languages.
CARDS = ["7c\n", "2d ", "Dc ", "Kt ", "as ", "Tk ", "Rs ", "a 7h ", "7-9c ", "2d3d4d", "7:\n"]
MARKS = ["7", "c", "/", "%", "&", ";", "=", ",", "<", '"', "\\", "-", "é", "\ufdfa", "🂷", "a=b; "]
ENDINGS = ["", " Rs", " 7h", " 3d", " x"]

# Fields for the analysis board. Every line of `order` is ambiguous, and only the other fields could
# resolve it.
_LABELS = "7:\n" * 293 + " " + "2d " * 37
BOARD = dict.fromkeys(("hand", "top", "gone"), _LABELS + "3d") | {
    "taken": _LABELS + "7h",
    "order": "7c\n" * 333,
}


def typed(rng):
    """Return text that fits a field for typed cards: padding, followed by ambiguous cards."""
    cards = "".join(rng.choices(rng.sample(CARDS, rng.randint(1, 5)), k=rng.choice([8, 20, 38])))
    piece = "".join(rng.choices([*NOISE, *CARDS], k=rng.randint(1, 3))).replace("\ud800", "")
    ending = cards + rng.choice(ENDINGS)
    room = rng.choice([0, 100, 300, MAX_LENGTH - len(ending)])
    return piece * (room // max(1, len(piece))) + ending


def repeated(rng, longest):
    """Return a short string, repeated to fill at most `longest` bytes when URL-encoded."""
    piece = "".join(rng.choices(MARKS, k=rng.randint(1, 2)))
    size = len(piece) if piece.isalnum() and piece.isascii() else 3 * len(piece.encode())
    return piece * (longest // size)


def longest_hand(seed):
    """Return a very long hand: both sides take as many discards as they can, and nobody knocks."""
    rng, moves = Random(seed), []
    state = deal(deck := shuffled_deck(rng), Seat.NORTH, Rules())
    while state.public.phase is not Phase.OVER:
        legal = legal_moves(state.position(state.public.to_move))
        may_take = len(moves) > 1 and moves.count(TAKE) < MAX_TAKES - 1
        choices = [move for move in legal if move.action is not Action.KNOCK and move != TAKE]
        moves.append(TAKE if may_take and TAKE in legal else rng.choice(choices))
        state = play(state, moves[-1])
    return PlayedHand(deck, Seat.NORTH, Rules(), moves)
