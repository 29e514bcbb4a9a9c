"""Merging, recovery codes, deletion and expiry affect the right players and no others."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from game import services
from game.guards.idempotency import NO_FORM, DuplicateSubmissionError, Submission
from game.models import Hand, Player, Revocation
from game.store import current_game, history, learning, players, recovery_codes, revocations, totals
from tests import positions
from tests.store.records import add, changed, give_code, march, new_player, table_of
from tests.web.stored import everything_stored


def days_ago(days):
    return timezone.localdate() - timedelta(days=days)


def test_a_join_keeps_the_games_and_lessons_of_both_and_repeats_no_turn():
    stranger = new_player(positions.GIN)
    owner = changed(new_player(positions.GIN), lessons="a b", turn=5, last_played=days_ago(9))
    newcomer = changed(new_player(positions.DRAW), lessons="b c", turn=9, last_played=days_ago(8))
    untouched = [rows[0] for rows in everything_stored()[1:]]
    players.join(NO_FORM, owner, newcomer)
    owner = changed(owner)
    assert (owner.games.count(), owner.lessons, owner.hand_id) == (2, "a b c", newcomer.hand_id)
    assert (owner.turn, owner.last_played) == (10, days_ago(0))
    assert current_game.load_player(newcomer.pk) == owner
    assert (changed(stranger).joined, [rows[0] for rows in everything_stored()[1:]]) == (
        None,
        untouched,
    )
    # A request that loaded the newcomer before the merge must not be able to write.
    assert changed(newcomer).turn > newcomer.turn
    with pytest.raises(players.ConcurrentChangeError):
        learning.finish_lesson(NO_FORM, newcomer, "d")


def test_entering_a_code_on_an_empty_device_counts_as_play():
    owner = changed(new_player(positions.GIN), last_played=days_ago(9))
    players.join(NO_FORM, owner, None)
    assert changed(owner).last_played == days_ago(0)


@pytest.mark.parametrize("turns", [(10, 1000), (1000, 10)])
@pytest.mark.parametrize("step", [1, -1])
def test_a_join_puts_the_hands_of_one_day_in_the_order_of_their_devices(turns, step):
    both = [changed(new_player(positions.DRAW), turn=turn) for turn in turns]
    hands = [add(player, positions.GIN) for player in both for _ in range(2)]
    Hand.objects.filter(pk=new_player(positions.GIN).hand_id).update(ended_at_turn=500)
    players.join(NO_FORM, *both[::step])
    in_order = list(history.finished_hands(both[::step][0]))
    assert (in_order, len({hand.ended_at_turn for hand in in_order})) == (hands[::-1], 4)


@pytest.mark.parametrize("step", [1, -1])
def test_a_join_merges_by_day_and_keeps_the_order_of_a_device_that_flew_west(step):
    home, away = both = [new_player(positions.DRAW) for _ in range(2)]
    played = [(home, 1), (away, 3), (away, 2), (home, 4), (away, 5)]
    hands = [add(player, positions.GIN, day=march(day)) for player, day in played]
    players.join(NO_FORM, *both[::step])
    assert list(history.finished_hands(both[::step][0])) == hands[::-1]
    assert [totals.one_hand_games_on(both[::step][0], march(day)).won for _, day in played] == [
        1
    ] * 5


def test_the_table_goes_to_a_game_in_progress_then_the_later_day_then_a_hand_in_progress():
    def second_deal():
        player = new_player(positions.KNOCKED, day=march(1))
        return services.deal_next_hand(NO_FORM, table_of(player), march(1)).player

    weakest_first = [
        lambda: learning.finish_lesson(NO_FORM, None, "a"),
        lambda: new_player(positions.GIN, day=march(8)),
        lambda: new_player(positions.OFFER, day=march(9)),
        second_deal,
        lambda: new_player(positions.KNOCKED, day=march(2)),
        lambda: new_player(positions.DRAW, day=march(2)),
    ]
    owner = weakest_first[0]()
    for make in weakest_first[1:]:
        newcomer = make()
        players.join(NO_FORM, owner, newcomer)
        assert changed(owner).hand_id == newcomer.hand_id
    players.join(NO_FORM, owner, weakest_first[0]())
    assert changed(owner).hand_id == newcomer.hand_id


def test_a_new_code_stops_those_of_the_record_and_no_other():
    owner, joiner, stranger = (new_player(positions.GIN) for _ in range(3))
    for player, code in (owner, "old"), (joiner, "joiner's"), (stranger, "stranger's"):
        give_code(player, code)
    players.join(NO_FORM, owner, joiner)
    assert recovery_codes.owner_of("joiner's") == owner
    give_code(changed(owner, last_played=days_ago(9)), "new")
    found = [recovery_codes.owner_of(code) for code in ("old", "joiner's", "new", "stranger's")]
    assert found == [None, None, owner, stranger]
    assert (changed(owner).last_played, Revocation.objects.count()) == (days_ago(0), 4)


def test_a_shut_out_moves_everything_to_a_player_that_one_session_leads_to():
    owner, stranger = changed(new_player(positions.DRAW), lessons="a"), new_player(positions.GIN)
    give_code(owner, "new", recovery_codes.KeptSession(7, "key", "data"))
    heir = recovery_codes.owner_of("new")
    assert (heir.pk, heir.hand_id, heir.lessons) == (7, owner.hand_id, "a")
    assert (heir.games.count(), heir.turn > owner.turn) == (1, True)
    assert [players.lock_if_exists(each.pk) for each in (owner, stranger)] == [False, True]
    assert current_game.load_player(owner.pk) is None
    assert Session.objects.get(pk="key", expire_date__gt=timezone.now()).session_data == "data"


def test_a_deletion_is_noted_and_a_backup_without_its_players_gains_none():
    leaving, stranger = new_player(positions.GIN), new_player(positions.GIN)
    give_code(leaving, "code")
    players.delete(NO_FORM, leaving)
    assert [each.kind for each in Revocation.objects.order_by("at")] == ["new code", "deletion"]
    for revocation in Revocation.objects.order_by("-at"):
        players.apply_revocation(revocation)
    assert list(Player.objects.all()) == [stranger]


def test_an_old_revocation_leaves_a_later_code_and_a_later_day_alone():
    owner = new_player(positions.GIN)
    give_code(owner, "old")
    old = Revocation.objects.get()
    old.at -= timedelta(days=9)
    give_code(owner, "new")
    players.apply_revocation(old)
    assert (recovery_codes.owner_of("new"), changed(owner).last_played) == (owner, days_ago(0))


@pytest.mark.parametrize(("code_of", "last_day"), [(None, 401), ("owner", 1828), ("joiner", 1828)])
def test_a_record_is_kept_to_its_last_day_and_cleared_on_the_next(code_of, last_day):
    record = {name: new_player(positions.GIN) for name in ("owner", "joiner")}
    give_code(new_player(positions.GIN), "a stranger's")
    if code_of:
        give_code(record[code_of], "code")
    players.join(NO_FORM, *record.values())
    changed(record["joiner"], last_played=days_ago(9999))
    for days, cleared, left in (last_day, 0, 3), (last_day + 1, 1, 1):
        changed(record["owner"], last_played=days_ago(days))
        assert (players.delete_expired(days_ago(0)), Player.objects.count()) == (cleared, left)


def test_a_lesson_is_listed_once_and_counts_as_play():
    stranger, student = new_player(positions.GIN), learning.finish_lesson(NO_FORM, None, "a")
    for key in "ba":
        learning.finish_lesson(NO_FORM, changed(student, last_played=days_ago(9)), key)
    found = [
        learning.finished_lessons(each) for each in (changed(student), changed(stranger), None)
    ]
    assert (found, changed(student).last_played) == ([["b", "a"], [], []], days_ago(0))


def test_a_first_form_whose_receipt_was_overwritten_still_acts_once():
    players.create(Submission("form"))
    with pytest.raises(DuplicateSubmissionError):
        players.create(Submission("form"))


def test_a_deletion_stands_though_its_copy_cannot_be_written(
    settings, tmp_path, django_capture_on_commit_callbacks, caplog
):
    settings.DATA_DIR = tmp_path / "missing"
    with django_capture_on_commit_callbacks(execute=True):
        players.delete(NO_FORM, new_player(positions.GIN))
    assert (Player.objects.count(), Revocation.objects.count(), len(caplog.records)) == (0, 1, 1)


def test_a_damaged_copy_of_a_revocation_is_never_carried_out(
    settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.DATA_DIR = tmp_path
    with django_capture_on_commit_callbacks(execute=True):
        give_code(new_player(positions.GIN), "code")
    [copy] = tmp_path.glob("revocations/*")
    assert len(revocations.read_files()) == 1
    copy.write_text(copy.read_text().replace("new code", "new c0de"))
    assert not revocations.read_files()
