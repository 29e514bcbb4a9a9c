import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import game.models


def drop_dangling_references(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "sqlite":
        editor.execute("DELETE FROM game_game WHERE player_id NOT IN (SELECT id FROM game_player)")
        editor.execute("DELETE FROM game_hand WHERE game_id NOT IN (SELECT id FROM game_game)")
        editor.execute(
            "UPDATE game_player SET hand_id = NULL WHERE hand_id NOT IN (SELECT id FROM game_hand)"
        )


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0001_initial"),
    ]

    # SQLite checks every reference after each migration, so one damaged row would stop them all.
    run_before = [("feedback", "0002_day_default")]

    operations = [
        migrations.RunPython(drop_dangling_references, migrations.RunPython.noop),
        migrations.AddField(
            model_name="game",
            name="is_practice",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hand",
            name="cost",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="joined",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="joiners",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="last_played",
            field=models.DateField(default=django.utils.timezone.localdate),
        ),
        migrations.AddField(
            model_name="player",
            name="recovery_hash",
            field=models.CharField(max_length=64, null=True, unique=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="day",
            field=models.DateField(default=django.utils.timezone.localdate),
        ),
        migrations.AlterField(
            model_name="game",
            name="format_version",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AlterField(
            model_name="player",
            name="id",
            field=models.BigIntegerField(
                default=game.models.random_id, primary_key=True, serialize=False
            ),
        ),
    ]
