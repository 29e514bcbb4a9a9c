"""The wording of hints in prepared positions. Many tests supply the expert's estimates."""

import json
from dataclasses import replace

import pytest

from game.coach.advice import Advice
from game.coach.verdicts import verdict_on
from game.engine import parse_cards
from game.engine.cards import ALL_CARDS, parse_card
from game.engine.moves import Action, parse_move
from game.engine.notation.json_line import read_position
from game.opponent import expert
from game.opponent.batch.showdown import Ending
from game.web.advice.hints import Hint, TableHint
from game.web.advice.side_by_side import SideBySide
from game.web.advice.study import cost_in_words, in_combinations
from tests.web.advice.claims import falsehoods_in

MAY_KNOCK = "QC QD QH QS 4C 4D 4H AS 2H 3S 5D"
MAY_GIN = "3C 3H 3S 7H 8H 9H TH 5S 6S 7S 4C"


def holding(hand, moves="pass, pass, draw", upcard="KH", target=100, score=(0, 0), **rules):
    values = {"hand": hand, "dealer": False, "upcard": upcard, "score": score, "target": target}
    moves = list(filter(None, moves.split(", ")))
    return read_position(json.dumps(values | {"moves": moves, "rules": rules}))


def after_throws(hand, count, then="draw", **options):
    """Return the position after the two players have drawn and discarded `count` cards in all."""
    spare = list(ALL_CARDS - parse_cards(f"{hand} KH"))[:count]
    turns = ", ".join(f"draw, discard {card}" for card in spare)
    return holding(hand, f"pass, pass, {turns}, {then}", **options)


def advice_with(position, **estimates):
    """Return advice that ranks the named moves first, with the given estimates.

    For example, `knock_5D={"points": 3}` makes knocking with the 5D the best move, worth 3 points.
    """
    values = {move: replace(value, cost=30) for move, value in expert.appraise(position).items()}
    given = {parse_move(name.replace("_", " ")): fields for name, fields in estimates.items()}
    first = {move: replace(values.pop(move), **{"cost": 0} | given[move]) for move in given}
    return Advice(position, None, first | values)


def endings(**chances):
    """Return the probability of each ending. Whatever is not given goes to losing by a knock."""
    named = {Ending[name.upper()]: chance for name, chance in chances.items()}
    return dict.fromkeys(Ending, 0) | {Ending.LOSS_BY_KNOCK: 1 - sum(named.values())} | named


def words(comparison):
    assert falsehoods_in(comparison) == []
    hint = Hint(comparison)
    return " ".join(filter(None, (hint.instruction, hint.reason, hint.figures)))


def said(position, better, other):
    return words(Advice(position).compare(parse_move(better), parse_move(other)))


def test_either_queen_splits_the_pair_so_the_reason_is_the_run():
    position = holding("2C 3C 4C 5D 6D 7D AS 2H QC QH JH", upcard="8S")
    text = said(position, "discard QC", "discard QH")
    assert "would split your jack and queen of hearts" in text
    assert "no live combination" not in text


@pytest.mark.parametrize(
    ("hand", "asked", "reason"),
    [
        ("4C 4D 4H 4S AC AD 5H 6C 7D 7S 8H", "7S", "split your 7s, your best way to a knock."),
        ("8C 8D 8H 8S 5C 5D 5H AH 2S 3C 6S", "AH", "leaves 11, and then you could not knock."),
        ("AC 2C 3C 4D 9S 7S 7H 8H QD KC JS", "7H", "The 7 serves twice"),
    ],
)
def test_why_not_is_answered_as_a_teacher_would(hand, asked, reason):
    advice = Advice(holding(hand, target=0), "steady")
    assert reason in words(advice.explain(advice.best_with_card(parse_card(asked))))


@pytest.mark.parametrize(
    ("own_hand", "without_draws", "reason"),
    [(1, 1, "Your opponent took"), (5, 4, "counts more"), (5, 1, "would split your 3s")],
)
def test_the_reason_is_the_part_that_the_expert_finds_largest(own_hand, without_draws, reason):
    moves = "pass, take, discard QD, draw"
    advice = advice_with(
        holding("5C 6C 7C TD TH TS 3H 3S AD KC 8D", moves, "2H"),
        discard_KC={},
        discard_3H={"cost": 6},
    )
    advice.discard_gaps = lambda discards, draws: expert.DiscardGaps(own_hand, without_draws)
    assert reason in words(advice.explain(parse_move("discard 3H")))


@pytest.mark.parametrize(
    ("cost", "text"),
    [
        (0.5, "king of spades. Neither is in a live combination. It is close, so either will do."),
        (5, "does not show in the cards. The other move would cost about 5.0 points."),
    ],
)
def test_where_the_cards_show_no_reason_the_coach_says_so(cost, text):
    position = holding("2C 3C 4C 5D 6D 7D AS 2H 4H 9C KS", upcard="8S")
    advice = advice_with(position, discard_9C={}, discard_KS={"cost": cost})
    assert words(advice.explain(parse_move("discard KS"))).endswith(text)


def test_a_card_that_its_set_cannot_spare_is_in_no_combination():
    advice = Advice(holding("6C 6D 6S AH 2C 4D 7S 9S TH QD KC", upcard="8D"))
    shape = advice.facts(parse_move("discard KC")).shape
    assert [str(each.cards) for each in shape.live] == ["7S 9S"]


def test_the_side_by_side_shows_combinations_as_groups_and_only_the_rows_that_differ():
    advice = Advice(holding("AC 2C 3C 7S 7H 8H JD KD 4S 5S KH", upcard="6S"))
    rows = SideBySide(advice.compare(*map(parse_move, ("discard KH", "discard 8H")))).rows
    cells = {row.key: row.cells for row in rows}
    assert "kept" not in cells
    assert [(each.text, str(each.cards)) for each in cells["combinations"][0]] == [
        ("Triangle", "7H 8H 7S"),
        ("Inside run", "JD KD"),
        ("One-ended run", "4S 5S"),
        ("Dead combination", "5S 7S"),
        ("Serves twice", "7H"),
    ]


@pytest.mark.parametrize(
    ("hand", "upcard", "moves"),
    [
        ("9C TC JC QD QH QS AD 2H 3C 4S 5S", "KH", ("discard 5S", "discard 4S")),
        ("9C TC JC QD QH QS AD 2S 3C 5H 6H", "4H", ("discard 6H", "discard 5H")),
    ],
    ids=["both ends open", "one end gone"],
)
def test_a_card_that_is_one_from_a_meld_is_not_called_far_or_dead(hand, upcard, moves):
    text = said(holding(hand, upcard=upcard), *moves)
    assert ("counts more" in text, "far" in text, "gone" in text) == (True, False, False)


def test_a_card_that_melds_for_a_small_gain_is_said_to_save_that_much():
    position = holding("8C 9C TC QD QH QS 2D 4H 5S 3C", moves="", upcard="7C")
    advice = advice_with(
        position, **{"pass": {}, "take": {"cost": 3, "throw": parse_move("discard 5S")}}
    )
    assert "would meld, but lower your deadwood by only 5." in words(advice.hint())


def test_a_card_that_would_meld_at_the_price_of_a_run_is_said_to():
    position = holding("8C 9C TC 8S 2D 4H 6D JH KS AS", moves="", upcard="8H")
    assert "would meld only by taking a card from another meld" in said(position, "pass", "take")


@pytest.mark.parametrize("fiftieth_card", [False, True])
def test_nobody_is_told_to_wait_when_no_turn_is_left(fiftieth_card):
    position = after_throws(MAY_KNOCK, 28, fiftieth_card=fiftieth_card)
    risky = {"cost": 5, "win_chance": 0.3, "endings": endings(loss_by_undercut=0.7)}
    hint = advice_with(position, discard_5D={}, knock_5D=risky).hint()
    assert "and don't knock. A knock would be undercut 70% of the time, and a dead" in words(hint)
    assert hint.principle is None


def test_nobody_is_told_to_wait_at_the_fiftieth_card():
    spare = list(ALL_CARDS - parse_cards(f"{MAY_KNOCK} KH"))[:28]
    turns = ", ".join(f"draw, discard {card}" for card in [*spare, "AS"])
    values = {"hand": MAY_KNOCK.replace(" AS", ""), "dealer": True, "upcard": "KH", "target": 0}
    values |= {"moves": f"pass, pass, {turns}".split(", "), "score": [0, 0]}
    position = read_position(json.dumps(values | {"rules": {"fiftieth_card": True}}))
    risky = {"cost": 5, "win_chance": 0.3, "endings": endings(loss_by_undercut=0.7)}
    advice = advice_with(
        position, **{"pass": {}, "take": risky | {"throw": parse_move("knock 5D")}}
    )
    hint = advice.hint()
    assert words(hint).startswith(
        "Pass. A knock would be undercut 70% of the time, and a dead hand"
    )


def test_a_long_game_is_told_in_points_of_the_cost_alone():
    wait = {"points": 29, "endings": endings(win_by_gin=0.5, win_by_knock=0.22)}
    knock = {"cost": 5, "points": 19, "endings": endings(win_by_knock=0.98, loss_by_undercut=0.02)}
    text = words(advice_with(holding(MAY_KNOCK), discard_5D=wait, knock_5D=knock).hint())
    assert text.endswith("Knocking would cost about 5.0 points.")


def test_one_hand_is_told_in_chances():
    knock, wait = {"win_chance": 0.98}, {"cost": 10, "win_chance": 0.72}
    advice = advice_with(holding(MAY_KNOCK, target=0), knock_5D=knock, discard_5D=wait)
    assert words(advice.hint()).endswith("Chance of winning: 98% if you knock, 72% if not.")
    cost = cost_in_words(advice.position, verdict_on(advice, parse_move("discard 5D")))
    assert cost == "That cut your chance of winning from 98% to 72%."


def test_a_mistake_that_barely_moves_the_chance_is_still_called_the_weaker_move():
    knock, wait = {"win_chance": 0.984}, {"cost": 3, "win_chance": 0.978}
    advice = advice_with(holding(MAY_KNOCK, score=(95, 0)), knock_5D=knock, discard_5D=wait)
    assert words(advice.hint()).endswith("about 98% either way, but a little higher this way.")
    cost = cost_in_words(advice.position, verdict_on(advice, parse_move("discard 5D")))
    assert cost == "It is the weaker move, though the chance of winning is still 98%."


def test_near_the_target_the_game_counts_for_more_than_the_points():
    knock, wait = {"win_chance": 0.98, "points": 15}, {"cost": 9, "win_chance": 0.9, "points": 20}
    advice = advice_with(holding(MAY_KNOCK, score=(98, 70)), knock_5D=knock, discard_5D=wait)
    assert words(advice.hint()).endswith("winning the game: 98% if you knock, 90% if not.")


@pytest.mark.parametrize(
    ("score", "in_chances"),
    [((89, 69), False), ((90, 0), True), ((0, 90), True), ((70, 70), True), ((69, 70), False)],
)
def test_chances_replace_the_cost_once_one_side_is_within_10_or_both_within_30(score, in_chances):
    knock, wait = {"win_chance": 0.8}, {"cost": 9, "win_chance": 0.7}
    advice = advice_with(holding(MAY_KNOCK, score=score), knock_5D=knock, discard_5D=wait)
    cost = cost_in_words(advice.position, verdict_on(advice, parse_move("discard 5D")))
    assert cost.endswith("from 80% to 70%." if in_chances else "about 9.0 points.")


def test_a_small_risk_of_an_undercut_is_no_reason_to_wait():
    wait = {"points": 14, "endings": endings(win_by_undercut=0.3)}
    knock = {"cost": 3, "points": 11, "endings": endings(loss_by_undercut=0.09)}
    advice = advice_with(holding(MAY_KNOCK), discard_5D=wait, knock_5D=knock)
    assert words(advice.hint()) == (
        "Discard the 5 of diamonds, and don't knock yet. If you wait, you undercut your opponent "
        "30% of the time. Knocking would cost about 3.0 points."
    )
    assert TableHint(advice).undercut_risk_percent == 9


@pytest.mark.parametrize(("cost", "is_close"), [(0.9, True), (1, False)])
def test_either_will_do_if_they_are_under_a_point_apart(cost, is_close):
    position = holding("2C 3C 4C 5D 6D 7D AS 2H 4H 9S KD", upcard="8S")
    advice = advice_with(position, discard_9S={}, discard_KD={"cost": cost})
    assert ("either will do" in words(advice.hint())) is is_close


def test_the_obvious_move_takes_few_words_and_names_no_rival():
    advice = advice_with(holding("5C 5D 5H 7S 8S 9S AD 2H 3C 6H KC", upcard="QD"), discard_KC={})
    assert words(advice.hint()) == (
        "Discard the king of clubs. It is in no combination, and counts 10 against you."
    )
    assert Hint(advice.hint()).card_tags == {}


def test_the_rival_is_the_sound_players_move():
    advice = advice_with(holding("8D 9D TD JD AC AD 2C 3D 4H 4S 8H"), discard_3D={})
    assert words(advice.hint()).startswith("Discard the 3 of diamonds rather than the 8 of hearts.")
    assert Hint(advice.hint()).card_tags == {parse_card("8H"): "keep"}


def test_a_gin_that_needs_the_hand_regrouped_shows_its_melds():
    position = holding("8D 9D TD JD 9H TH JH QH 8S 2S KC", upcard="2D")
    wait = {"endings": endings(win_by_gin=0.6)}
    knock = {"cost": 3, "endings": endings(win_by_knock=1)}
    comparison = advice_with(position, discard_KC=wait, knock_KC=knock).hint()
    assert "There are 2 unseen cards that would give you gin." in words(comparison)
    regrouped = {*map(parse_cards, ("8C 8D 8S", "9D TD JD"))}
    assert set(Hint(comparison).exhibits[-1].melds) == regrouped
    [row] = [row for row in SideBySide(comparison).rows if row.key == "gin"]
    assert [each.text for each in row.cells[0]] == [
        "2",
        "With the 8 of clubs",
        "With the 8 of hearts",
    ]


def test_a_doubled_hand_doubles_the_bonus():
    assert "a bonus of 50" in words(
        Advice(holding(MAY_GIN, upcard="KS", spades_double=True)).hint()
    )


def test_hollywood_says_which_game_the_points_are_for():
    position = holding(MAY_KNOCK, score=(93, 0), hollywood=True)
    assert "only 7 more to win the first open game." in said(position, "knock 5D", "discard 5D")


@pytest.mark.parametrize("target", [0, 100])
def test_passing_up_gin_is_a_mistake_however_safe_the_hand(target):
    advice = Advice(holding(MAY_GIN, target=target))
    assert advice.is_mistake(advice.best_with_action(Action.DISCARD))
    assert words(advice.hint()).endswith("That earns a bonus of 25, and cannot be undercut.")


def test_a_throw_from_an_outlined_meld_shows_the_melds_that_are_left():
    advice = Advice(holding("6C 6H 6S 2C 3C 3H 4H 4S 5S 7C KC", upcard="QD"))
    hint = Hint(advice.compare(parse_move("discard 6H"), parse_move("discard KC")))
    assert hint.exhibits[-1].melds == (parse_cards("4S 5S 6S"),)


def test_cards_that_wait_for_one_meld_lie_together():
    side = in_combinations(parse_cards("JC JD JS AD 2C 2H 3D 6C 7H 7S 8C"))
    groups = [" ".join(map(str, group.cards)) for group in side.groups]
    assert groups == ["JC JD JS", "AD 3D", "2C 2H", "6C 8C", "7H 7S"]
