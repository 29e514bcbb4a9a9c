"""Checks the opponent's possible hands, and what the expert proves from them, by brute force."""

from dataclasses import replace
from itertools import combinations
from math import comb
from random import Random
from statistics import fmean

import numpy as np
import pytest

from game.coach.advice import Advice
from game.engine import Rules, settle
from game.engine.cards import ALL_CARDS, Cards, parse_card, parse_cards
from game.engine.melds import deadwood
from game.engine.moves import DRAW, TAKE, Action, Move, Seat, parse_move
from game.engine.notation.sketch import Sketch, complete_sketch, known_discard_history, position_of
from game.engine.position import Position, after_taking, legal_moves
from game.engine.public import Phase, advance
from game.engine.state import deal, play
from game.lab.playing import shuffled_deck, states_of
from game.opponent import steady
from game.opponent.batch.masks import to_bools
from game.opponent.batch.observations import LEVELS_THAT_ALWAYS_KNOCK, observe
from game.opponent.batch.showdown import Ending
from game.opponent.expert import appraise, choose_move, context_of, hands, win_chances_after
from game.opponent.habits import take_turn, top_melds_or_knocks
from game.opponent.levels import LEVELS
from tests.coach.situations import never_knocking


def late_positions(seed, count, fits, shown=0, **rules):
    """Return `count` of South's positions that satisfy `fits`, from hands in which nobody knocks.

    `shown` of North's cards are marked as seen by South. If `shown` is 0, North instead reveals
    cards by often taking a discard that does not meld.
    """
    rng, found = Random(seed), []

    def wants(position):
        is_tempted = position.seat is Seat.NORTH and not shown and rng.random() < 0.3
        return is_tempted or top_melds_or_knocks(position)

    while len(found) < count:
        target = rng.choice([0, 100])
        score = (rng.randrange(70, 100), rng.randrange(60, 100)) if target else (0, 0)
        state = deal(shuffled_deck(rng), Seat.NORTH, Rules(target=target, **rules), score)
        fitting = []
        while state.public.phase is not Phase.OVER:
            position = state.position(state.public.to_move)
            if position.seat is Seat.SOUTH and fits(position):
                seen = Cards.of(rng.sample(list(state.held[Seat.NORTH]), shown))
                fitting.append(with_seen(position, seen) if shown else position)
            if position.public.phase is Phase.DISCARD:
                move = steady.choose_move(position)
                move = Move(Action.DISCARD, move.card)
            else:
                move = take_turn(position, wants, None)
            if move not in legal_moves(position):
                break
            state = play(state, move)
        found += rng.sample(fitting, min(1, len(fitting)))
    return found


def with_seen(position, taken):
    public = position.public
    given = {"rules": public.rules, "score": public.score, "gone": Cards.of(public.pile)}
    if public.phase is Phase.DRAW:
        given |= {"top": public.pile[-1], "gone": Cards.of(public.pile[:-1])}
    sketch = complete_sketch(Sketch(hand=position.held, taken=taken, **given))
    return position_of(sketch, known_discard_history(sketch))


def known_in(position):
    return position.public.seen_in_hand(Seat.NORTH)


def how_many(position):
    return comb(len(position.unseen), 10 - len(known_in(position)))


def every_hand(position):
    known = known_in(position)
    return [known | Cards.of(each) for each in combinations(position.unseen, 10 - len(known))]


def knocks_in(position):
    return [move for move in legal_moves(position) if move.action is Action.KNOCK]


def hands_of(position, against=None):
    seat = observe(position, against=against)
    return hands.possible_hands(seat, context_of(seat).belief.hand_weights)


@pytest.fixture(params=["listed", "sampled"])
def listed_or_sampled(request, monkeypatch):
    """Run a test once with the usual limits, and once with a tiny sample of the opponent's hands.

    A tiny sample rarely has a counterexample, so nearly every proof depends on the search for one.
    """
    if request.param == "sampled":
        monkeypatch.setattr(hands, "MAX_ENUMERATED_HANDS", 0)
        monkeypatch.setattr(hands, "SAMPLE_SIZE", 1)
        monkeypatch.setattr(hands, "_UNIFORM_SAMPLE_SIZE", 1)


def test_a_knock_is_certain_exactly_where_every_possible_hand_agrees(listed_or_sampled):
    proved = set()
    positions = late_positions(1, 30, lambda p: knocks_in(p) and how_many(p) <= 400)
    positions += late_positions(1, 60, lambda p: knocks_in(p) and len(p.unseen) < 24, shown=9)
    for position in positions:
        public, appraisals, certain_wins = position.public, appraise(position, "steady"), []
        need, they_need = (max(1, public.rules.target - points) for points in public.score)
        for knock in knocks_in(position):
            kept, stated = position.held - knock.card, appraisals[knock]
            points = [settle(kept, other, public.rules).points for other in every_hand(position)]
            truth = {
                "wins the game": min(points) >= need,
                "loses the game": -max(points) >= they_need,
                "is never undercut": min(points) > 0,
                "is always undercut": max(points) < 0,
            }
            wins = stated.endings[Ending.WIN_BY_GIN] + stated.endings[Ending.WIN_BY_KNOCK]
            said = stated.win_chance == 1, stated.win_chance == 0, not stated.undercut, not wins
            assert dict(zip(truth, said, strict=True)) == truth
            assert min(points) - 0.01 <= stated.points <= max(points) + 0.01
            proved |= {(name, is_so) for name, is_so in truth.items() if deadwood(kept)}
            certain_wins += [knock] * truth["wins the game"]
        assert not certain_wins or {choose_move(position), Advice(position).best} <= {*certain_wins}
    assert len(proved) == 8


def test_a_draw_is_certain_exactly_where_every_card_leaves_a_knock_that_wins_the_game():
    def fits(position):
        is_near = deadwood(position.held) <= 14 and len(position.unseen) < 20
        return is_near and position.public.phase is Phase.DRAW

    proved = set()
    for position in late_positions(7, 60, fits, shown=9):
        public = position.public
        need = max(1, public.rules.target - public.score[Seat.SOUTH])

        def wins_after(card, position=position, need=need):
            others = [hand for hand in every_hand(position) if card not in hand]
            tens = ((position.held | card) - thrown for thrown in position.held | card)
            return any(
                deadwood(kept) <= 10 and all(settle(kept, each).points >= need for each in others)
                for kept in tens
            )

        is_certain, appraisals = all(map(wins_after, position.unseen)), appraise(position)
        assert (appraisals[DRAW].win_chance == 1) is is_certain
        for move in (choose_move(position), Advice(position).best):
            assert appraisals[move].win_chance == 1 or not is_certain
        proved.add(is_certain)
    assert proved == {True, False}


def test_a_draw_with_gin_in_hand_is_certain_to_go_gin():
    hand, top = parse_cards("2C 3C 4C 5C 8D 8H 8S JH QH KH"), parse_card("AD")
    sketch = complete_sketch(
        Sketch(hand=hand, top=top, gone=parse_cards("KS"), rules=Rules(target=100))
    )
    endings = appraise(position_of(sketch, known_discard_history(sketch)))[DRAW].endings
    assert [ending for ending, chance in endings.items() if chance] == [Ending.WIN_BY_GIN]


def test_with_gin_in_hand_a_draw_does_not_count_as_passing_up_gin():
    hand, top = parse_cards("2C 3C 4C 5C 8D 8H 8S JH QH KH"), parse_card("6C")
    sketch = complete_sketch(
        Sketch(hand=hand, top=top, gone=parse_cards("KS"), rules=Rules(target=100))
    )
    assert not Advice(position_of(sketch, known_discard_history(sketch))).is_mistake(DRAW)


@pytest.mark.parametrize("level", LEVELS)
def test_more_points_never_lower_the_chance_of_winning_the_game(level):
    position = typed("2C 3C 4C 8D 8H 8S JH QH KH 5S KD", score=(80, 99), target=100)
    chances = win_chances_after(position, range(21), level)
    assert chances == sorted(chances)


def test_a_win_is_proved_among_far_too_many_hands_to_list():
    gone = "KC KD QS 7D 9C TC 6H 2D 5S 4H JD TS 7C 9H 6D 3S 2H 4S 6S 5H 3H"
    sketch = Sketch(
        hand=parse_cards("3C 4C 5C 8D 8H 8S JH QH KH AS 9D"),
        taken=parse_cards("KS"),
        gone=parse_cards(gone),
    )

    def chance(sketch):
        sketch = complete_sketch(sketch)
        position = position_of(sketch, known_discard_history(sketch))
        assert how_many(position) > 40 * hands.MAX_ENUMERATED_HANDS
        return appraise(position)[Move(Action.KNOCK, parse_card("9D"))].win_chance

    assert chance(sketch) == 1
    # With the queen of spades unseen, the king that the opponent took may be in a run.
    assert chance(replace(sketch, gone=sketch.gone - parse_card("QS"))) < 1


def test_every_hand_fits_what_is_known_and_all_are_listed_when_they_are_few():
    for position in late_positions(2, 40, lambda position: True):
        found = hands_of(position, "person")
        for hand in map(Cards, found.masks.tolist()):
            assert (len(hand), hand - position.unseen) == (10, known_in(position))
        assert not found.is_complete or found.chances.min() > 1 / (101 * len(found.masks))
        assert found.chances.sum() == pytest.approx(1, abs=1e-4)
        assert found.is_complete == (how_many(position) <= hands.MAX_ENUMERATED_HANDS)
        assert not found.is_complete or len(set(found.masks)) == how_many(position)


@pytest.mark.parametrize(("draws", "most_error"), [(hands.SAMPLE_SIZE, 0.12), (8000, 0.08)])
def test_a_sample_gives_the_chances_that_the_whole_list_gives(monkeypatch, draws, most_error):
    positions = late_positions(3, 12, lambda position: 2000 < how_many(position) < 12_000)

    def figures(found):
        is_low = found.deadwood[:, None] <= np.array([5, 10, 20, 40])
        return found.chances @ np.hstack([to_bools(found.masks), is_low])

    monkeypatch.setattr(hands, "SAMPLE_SIZE", draws)
    sampled = [figures(hands_of(position)) for position in positions]
    monkeypatch.setattr(hands, "MAX_ENUMERATED_HANDS", 12_000)
    listed = [figures(hands_of(position)) for position in positions]
    assert abs(np.array(sampled) - listed).max() < most_error


@pytest.mark.parametrize("level", LEVELS_THAT_ALWAYS_KNOCK)
def test_a_level_that_has_not_knocked_is_known_to_be_unable_to(level):
    rng, stated = Random(6), []
    for _ in range(25):
        first = deal(shuffled_deck(rng), Seat.NORTH, Rules(target=100))
        for state in list(states_of(first, never_knocking, LEVELS[level]))[16:-1]:
            if state.public.to_move is Seat.SOUTH and state.public.phase is Phase.DISCARD:
                assert deadwood(state.held[Seat.NORTH]) > 10
                found = hands_of(state.position(Seat.SOUTH), level)
                stated.append(found.chances @ (found.deadwood <= 10))
    assert 0 < max(stated) < 0.02


def test_a_side_that_has_played_on_is_not_thought_to_hold_gin():
    three_runs = "6S 7S 8S 6D 7D 8D 3H 4H 5H"
    position = typed("AC 2C 3C JC QC KC JH QH KH 9C", three_runs, LATE_PILE, top="TS")
    found = hands_of(position, "person")
    assert 0 < found.chances @ (found.deadwood == 0) < 0.01


def test_melds_come_together_in_the_hands_as_they_do_in_play():
    rng, stated, real = Random(4), [], []
    while len(real) < 60:
        state = deal(shuffled_deck(rng), Seat.NORTH, Rules(knock_limit=0))
        while state.public.stock_count > 16 and state.public.phase is not Phase.OVER:
            state = play(state, steady.choose_move(state.position(state.public.to_move)))
        state = (
            state
            if state.public.phase is Phase.OVER
            else play(state, steady.choose_move(state.position(state.public.to_move)))
        )
        if state.public.phase is not Phase.OVER:
            found = hands_of(state.position(state.public.to_move), "steady")
            stated.append(found.chances @ found.deadwood)
            real.append(deadwood(state.held[state.public.to_move.other]))
    # For comparison, ten random cards have about 58 points of deadwood.
    assert fmean(stated) == pytest.approx(fmean(real), abs=4)


def test_the_last_draw_is_worth_the_best_ending_after_each_card_that_could_come():
    def fits(position):
        public = position.public
        is_last = (public.stock_count, public.phase) == (3, Phase.DRAW)
        return is_last and not public.rules.target and 0 < deadwood(position.held) <= 15

    for position in late_positions(5, 6, fits):
        found, public, total = hands_of(position), advance(position.public, DRAW), 0
        weighted = list(zip(map(Cards, found.masks.tolist()), found.chances.tolist(), strict=True))
        for card in position.unseen:
            drawn = Position(Seat.SOUTH, public, position.held | card, card)
            fitting = [(hand, chance) for hand, chance in weighted if card not in hand]
            wins = [
                sum(
                    chance
                    for hand, chance in fitting
                    if settle(drawn.held - knock.card, hand).points > 0
                )
                for knock in knocks_in(drawn)
            ]
            # A dead hand is dealt again, which is worth half a win.
            total += max([*wins, sum(chance for _, chance in fitting) / 2]) / 3
        assert appraise(position)[DRAW].win_chance == pytest.approx(total, abs=1e-3)


def test_a_last_discard_is_safe_from_the_fiftieth_card_only_if_no_hand_could_knock_with_it():
    def fits(position):
        public = position.public
        return public.stock_count == 2 and public.phase is Phase.DISCARD and not public.just_taken

    seen = set()
    for position in late_positions(6, 4, fits, shown=8, fiftieth_card=True):
        for move, stated in appraise(position).items():
            if move.action is Action.DISCARD:
                kept = (hand - each | move.card for hand in every_hand(position) for each in hand)
                is_safe = all(deadwood(each) > 10 for each in kept)
                assert is_safe == (
                    sum(map(bool, stated.endings.values())) == 1 and stated.endings[Ending.DEAD] > 0
                )
                seen.add(is_safe)
    assert seen == {True, False}


def test_a_discard_loses_to_gin_at_least_as_often_as_the_listed_hands_go_gin_with_it():
    def fits(position):
        return position.public.phase is Phase.DISCARD and 2 < position.public.stock_count < 12

    seen = set()
    for position in late_positions(8, 40, fits, shown=9):
        found = hands_of(position)
        for move, stated in appraise(position).items():
            if move.action is Action.DISCARD:
                gins = [
                    deadwood(hand) > 0 and any(not deadwood(hand - one | move.card) for one in hand)
                    for hand in map(Cards, found.masks.tolist())
                ]
                assert stated.endings[Ending.LOSS_BY_GIN] >= found.chances @ gins - 1e-5
                assert (sum(map(bool, stated.endings.values())) == 1) is all(gins)
                seen.add((any(gins), all(gins)))
    assert len(seen) == 3


def test_the_coach_does_not_throw_a_card_that_is_known_to_give_gin():
    gone = "5C 7C 8C QC KC 7D 8D 9D TD JD QD 6H 8H 9H TS JS QS"
    position = typed("AC 2C 3C 4C AD 4D 2H 4H 2S 4S 5S", "2D 3D 3H JH QH KH 3S 6S 7S 8S", gone)
    advice = Advice(position, "person")
    gift = advice.appraisals[parse_move("discard 5S")]
    assert (gift.win_chance, gift.points) == (0, -30)
    assert advice.appraisals[advice.best].win_chance > 0.5


BOTH_NINES_GIVE_GIN = "6S 7S 8S 6D 7D 8D 3H 4H 5H AS"
LATE_PILE = "4C 5C 6C 7C 8C 2D 3D JD QD KD 7H 8H 2S 3S JS QS KS"


def test_the_expert_breaks_a_meld_where_every_loose_card_gives_gin():
    position = typed("AC 2C 3C JC QC KC JH QH KH 9S 9D", BOTH_NINES_GIVE_GIN, LATE_PILE)
    assert appraise(position)[choose_move(position)].win_chance > 0.2


def test_a_take_is_judged_by_its_safe_throw_though_that_breaks_a_meld():
    position = typed("AC 2C 3C JC QC KC JH QH 9D 9S", BOTH_NINES_GIVE_GIN, LATE_PILE, top="TH")
    after = appraise(after_taking(position))
    best = max(each.win_chance for each in after.values())
    assert appraise(position)[TAKE].win_chance == pytest.approx(best, abs=1e-4)


def test_a_take_is_not_blamed_for_a_gin_that_they_hold_already():
    gin = "6S 7S 8S 6D 7D 8D 3H 4H 5H 6H"
    found = appraise(typed("AC 2C 3C JC QC KC JH QH 9C 4S", gin, LATE_PILE, top="KH"))
    assert found[TAKE].win_chance >= found[DRAW].win_chance


def typed(hand, taken="", gone="KS", score=(0, 0), top=None, **rules):
    cards = {"hand": hand, "taken": taken, "gone": gone}
    cards = {name: parse_cards(text) for name, text in cards.items()}
    top = top and parse_card(top)
    sketch = complete_sketch(Sketch(**cards, top=top, score=score, rules=Rules(**rules)))
    return position_of(sketch, known_discard_history(sketch))


@pytest.mark.parametrize(
    ("target", "score", "is_lost"), [(0, (0, 0), True), (100, (99, 99), False)]
)
def test_an_undercut_for_no_points_ends_only_a_game_of_one_hand(target, score, is_lost):
    held, taken = "2C 3C 4C 8D 8H 8S JH QH KH 5S KD", "6C 6D 6H 9S TS JS AD 2D 3D 5H"
    position = typed(held, taken, score=score, target=target, undercut_bonus=0)
    assert (appraise(position)[parse_move("knock KD")].win_chance == 0) is is_lost


def test_a_huge_loss_counts_in_full_against_a_huge_lead():
    held, taken = "2C 3C 4C 8D 8H 8S JH QH KH 9S KD", "6C 6D 6H TD JD QD AS 2S 3S"
    position = typed(held, taken, score=(190, 100), target=200, undercut_bonus=100)
    knock = appraise(position)[parse_move("knock KD")]
    assert knock.win_chance == pytest.approx(1 - knock.undercut, abs=0.02)


def test_a_knock_that_is_all_but_surely_undercut_is_not_searched_for_ever():
    position = typed("KC KD QH JS 9C 9D 8H 8S 7C 7D 6H", gone="2S 5D", knock_limit=100)
    assert 0 < appraise(position)[parse_move("knock 6H")].win_chance < 0.02


def test_the_coach_prefers_a_certain_win_to_a_sound_players_knock():
    gone = "4C 5C 6C 9C KC 5D 6D 7D 8D 9D TD JD 8H 9H TH JH 4S 5S 6S"
    advice = Advice(typed("AC 7C AD 2D 3D AH 3H 4H 5H 7H 7S", "4D AS KS", gone), "steady")
    baseline, best = advice.appraisals[advice.baseline_move], advice.appraisals[advice.best]
    assert baseline.win_chance < best.win_chance == 1


def test_a_take_has_the_figures_of_the_throw_that_is_shown_with_it():
    def fits(position):
        return (
            TAKE in legal_moves(position)
            and deadwood(position.held | position.public.pile[-1]) < 20
        )

    for position in late_positions(9, 30, fits):
        take, after = Advice(position).facts(TAKE), appraise(after_taking(position))
        assert take.appraisal.endings == pytest.approx(after[take.throw].endings, abs=1e-4)
        assert take.appraisal.win_chance == pytest.approx(after[take.throw].win_chance, abs=1e-4)


def test_the_fiftieth_card_can_give_big_gin():
    held, taken = "KC QD 9H 7C 5D 3H 2C AD 4H 8D TS", "6C 6D 6H 7S 8S 9S JC JD JH JS"
    gone = " ".join(map(str, list(ALL_CARDS - parse_cards(f"{held} {taken}"))[2:]))
    rules = {"fiftieth_card": True, "big_gin": True, "big_gin_bonus": 50}
    discard = appraise(typed(held, taken, gone, target=100, **rules))[parse_move("discard TS")]
    assert (discard.points, discard.win_chance) == (-109, 0)
