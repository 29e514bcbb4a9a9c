"""The raw SQL statements do the same as their ORM equivalents."""

from django.contrib.sessions.models import Session
from django.forms import model_to_dict

from game.models import Hand, Player
from game.store import raw_sql
from tests import positions
from tests.web.stored import everything_stored


def test_reading_a_session_gives_what_the_orm_gives():
    for key in (positions.DRAW.save(), positions.GIN.save()):
        assert raw_sql.session_data(key) == Session.objects.get(pk=key).session_data
    assert [raw_sql.session_data(key) for key in ("it's 100%s", None)] == [None, None]


def test_loading_a_player_gives_what_the_orm_gives():
    for setup in (positions.DOUBLED, positions.DRAW):
        setup.save()
    for theirs in Player.objects.select_related("hand__game"):
        ours = raw_sql.player_with_hand(theirs.pk)
        for pair in ((ours, theirs), (ours.hand, theirs.hand), (ours.hand.game, theirs.hand.game)):
            assert model_to_dict(pair[0]) == model_to_dict(pair[1])
    assert raw_sql.player_with_hand(0) is None


def test_the_turn_is_raised_only_from_the_value_that_was_read():
    positions.DRAW.save()
    player = Player.objects.get()
    Player.objects.update(last_played="2000-01-01")
    assert [raw_sql.increment_turn(player) for _ in range(2)] == [True, False]
    assert list(Player.objects.values_list("turn", "last_played")) == [
        (player.turn + 1, player.last_played)
    ]


def test_updating_a_hand_leaves_nothing_for_the_orm_to_change():
    for _ in range(2):
        positions.DRAW.save()
    hand, other = Hand.objects.order_by("pk")
    fields = {"moves": "it's 100%s", "is_begun": False, "winner": 1, "ended_at_turn": None}
    raw_sql.update_hand(hand, fields)
    ours = everything_stored()
    Hand.objects.filter(pk=hand.pk).update(**fields)
    assert (everything_stored(), Hand.objects.get(pk=other.pk).moves) == (ours, other.moves)
