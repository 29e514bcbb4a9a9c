from game.engine.moves import Seat
from game.engine.result import Result
from game.engine.rules import Rules
from game.engine.scoring import Outcome
from game.engine.tally import Tally

SOUTH, NORTH = Seat


def tally_after(*points, target=100):
    """Return the Hollywood tally after one hand for each of `points`.

    Positive points are South's, negative ones are North's, and 0 is a dead hand.
    """
    results = [
        Result(Outcome.KNOCK, SOUTH if each > 0 else NORTH, abs(each))
        if each
        else Result(Outcome.DEAD, None, 0)
        for each in points
    ]
    return Tally.of(results, Rules(target=target, hollywood=True))


def scores(tally):
    return [column.score for column in tally.columns]


def test_each_win_is_entered_in_one_more_game_than_the_last():
    assert scores(tally_after(25)) == [(25, 0), (0, 0), (0, 0)]
    assert scores(tally_after(25, 18)) == [(43, 0), (18, 0), (0, 0)]
    assert scores(tally_after(25, 18, -7, 0, 36)) == [(79, 7), (54, 0), (36, 0)]


def test_a_finished_game_takes_no_more_points():
    tally = tally_after(60, 50, 10)
    assert scores(tally) == [(110, 0), (60, 0), (10, 0)]
    assert (tally.score, tally.winner) == ((60, 0), None)


def test_a_player_who_was_shut_out_starts_in_the_next_open_game():
    assert scores(tally_after(60, 50, -9)) == [(110, 0), (50, 9), (0, 0)]


def test_it_ends_with_the_third_game_and_goes_to_whoever_won_two():
    assert tally_after(60, 50, -100).winner is None
    assert tally_after(60, 50, -100, -100).winner is NORTH


def test_a_game_of_one_hand_has_one_column():
    assert tally_after(5, target=0).winner is SOUTH
