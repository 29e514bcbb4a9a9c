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


class Migration(migrations.Migration):
    dependencies = [("game", "0011_room_for_long_records")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
