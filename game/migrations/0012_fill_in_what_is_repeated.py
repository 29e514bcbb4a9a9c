"""Fill the columns that let a long record be counted without reading its games and moves."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill_in(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    games, hands = (
        apps.get_model("game", name).objects.using(editor.connection.alias)
        for name in ("Game", "Hand")
    )
    ended = hands.filter(game=OuterRef("pk")).exclude(ended_on=None).order_by("-number")
    games.update(listed_on=Coalesce(Subquery(ended.values("ended_on")[:1]), "day"))
    real = games.filter(pk=OuterRef("game"), is_practice=False)
    hands.exclude(outcome="").update(counts_against=Subquery(real.values("level")))
    judged = hands.exclude(cost=None).values_list("pk", "dealer", "moves", "hinted")
    counts = [(own_turns(*facts), pk) for pk, *facts in judged.iterator()]
    with editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE game_hand SET own_turns = %s WHERE id = %s", counts)


def own_turns(dealer: int, moves: str, hinted: str) -> int:
    """The visitor's turns that ended in a throw and had no hint, as format 4 counted them."""
    turns, is_own, had_a_hint = 0, dealer != 0, False
    for number, move in enumerate(str(moves).split(", "), start=1):
        had_a_hint = had_a_hint or str(number) in str(hinted).split()
        if move not in ("take", "draw"):
            turns += is_own and not had_a_hint and move != "pass"
            is_own, had_a_hint = not is_own, False
    return turns


class Migration(migrations.Migration):
    dependencies = [("game", "0011_room_for_long_records")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
