"""Keep in its place a hand that ended after a later day's game, now that days give the order."""

from contextlib import suppress
from datetime import date
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import CharField
from django.db.models.functions import Cast


def file_late_hands(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    hands: Any = apps.get_model("game", "Hand").objects.using(editor.connection.alias)
    # Only a positive turn is a record of the order. The others were set by a join or an upgrade.
    in_order = hands.filter(ended_at_turn__gt=0).order_by("game__player", "ended_at_turn")
    found = in_order.values_list("pk", "game__player", Cast("game__day", CharField()))
    last_player, latest, late = None, date.min, {}
    for pk, player, text in found.iterator():
        with suppress(ValueError, TypeError):  # A damaged day is left as it is.
            day = date.fromisoformat(text)
            last_player, latest = player, max(day, latest) if player == last_player else day
            if day < latest:
                late[pk] = latest
    for pk, day in late.items():
        hands.filter(pk=pk).update(filed_under=day)


class Migration(migrations.Migration):
    dependencies = [("game", "0005_order_and_revocations")]

    operations = [migrations.RunPython(file_late_hands, migrations.RunPython.noop)]
