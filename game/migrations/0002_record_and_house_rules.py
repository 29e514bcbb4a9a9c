import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import game.models
from game.migrations._lost_rows import drop_dangling_references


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
