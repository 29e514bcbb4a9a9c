import json
import subprocess
from io import BytesIO

import pytest
from hypothesis import given

from game.engine import Rules
from game.engine.cards import DECK
from game.engine.moves import Seat
from game.engine.notation.json_line import read_position, write_position
from game.engine.state import deal
from game.lab.bots import answers
from game.opponent.levels import LEVELS
from tests.generators import decisions_of, played_hands, seeded
from tests.servers import COMMAND

REQUEST = {
    "hand": "AC 2C 3C 9D 9H 9S 4H 5H KD QS 6H",
    "dealer": False,
    "upcard": "JD",
    "moves": ["pass", "pass", "draw", "discard TC", "take", "discard 8S", "draw"],
    "score": [12, 40],
    "target": 100,
}


def line(**changes):
    return json.dumps(REQUEST | changes).encode() + b"\n"


def ask(requests, level="steady"):
    return list(answers(LEVELS[level], BytesIO(requests)))


@pytest.mark.parametrize("level", LEVELS)
@seeded(10)
@given(played_hands())
def test_a_level_plays_the_same_as_a_bot_as_at_the_table(level, hand):
    positions = decisions_of(hand[1], Seat.SOUTH)
    positions = positions[:2] + positions[-3:]
    requests = "".join(write_position(position) + "\r\n" for position in positions).encode()
    assert ask(requests, level) == [str(LEVELS[level](position)) for position in positions]


def test_house_rules_go_by_name_or_in_full_and_the_standard_ones_go_unsaid():
    assert ask(line(rules="straight")) == ask(line(rules={"knock_limit": 0})) == ["discard KD"]
    rules = Rules(target=50, upcard_sets_limit=True, big_gin=True, gin_bonus=20)
    position = deal(DECK, Seat.NORTH, rules).position(Seat.SOUTH)
    assert read_position(write_position(position)) == position
    standard = deal(DECK, Seat.NORTH, Rules(target=100)).position(Seat.SOUTH)
    assert "rules" not in json.loads(write_position(standard))


def test_unknown_keys_and_a_byte_order_mark_are_ignored():
    assert ask(b"\xef\xbb\xbf" + line(mood="sunny")) == ask(line()) == ["knock KD"]


def test_blank_lines_get_no_answer():
    assert ask(b"\xef\xbb\xbf\n" + line() + b" \t\r\n\n" + line() + b"\n") == ["knock KD"] * 2


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (b"\xff\xfe{\n", "one JSON object"),
        (b"[" * 50_000 + b"\n", "one JSON object"),
        (b"x" * 300_000 + b"\n", "at most 100,000 bytes"),
        (b"{}\n", '"target" must be a whole number'),
        (line(hand="AC 2C"), "should have 11 cards, not 2"),
        (line(hand=REQUEST["hand"].replace("KD", "TC")), "10 of clubs cannot be in the hand"),
        (line(upcard="\n\x1b"), "is not a card"),
        (line(dealer=True), "other side's turn"),
        (line(dealer="no"), "true or false"),
        (line(score=[1]), '"score" must be'),
        (line(score=[100, 0]), '"score" must be'),
        (line(target=501), "from 1 to 500"),
        (line(rules="canasta"), "or one of: standard, oklahoma"),
        (line(rules={"jokers": True}), "'jokers' is not a rule"),
        (line(rules={"knock_limit": "7"}), "wrong kind of value"),
        (line(moves=["draw"]), "Move 1: First take the upcard"),
        (line(moves=["pass", None]), "Move 2: 'None' is not a move"),
        (line(moves=["take", "knock 2S"]), "A knock ends the hand"),
        (line(moves=["take", "discard 2S", "draw", "discard 2S"]), "2 of spades is somewhere else"),
        (line(moves=["take"]), "jack of diamonds was taken"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nonsense_gets_one_line_and_the_bot_goes_on(bad, reason):
    error, move = ask(bad + line())
    assert error.startswith("error: ")
    assert error.isprintable()
    assert reason in error
    assert move == "knock KD"


def test_the_command_answers_each_line_at_once_and_leaves_no_files(tmp_path):
    command = [*COMMAND, "bot", "--level", "expert"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, cwd=tmp_path, env={}, **pipes) as bot:
        for request in (b"?\n", line()):
            bot.stdin.write(request)
            assert bot.stdout.readline().decode().splitlines() == ask(request, "expert")
    assert (bot.returncode, list(tmp_path.iterdir())) == (0, [])
