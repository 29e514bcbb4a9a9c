import django.db.models.deletion
from django.db import migrations, models

from game.migrations._lost_rows import drop_dangling_references


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0002_record_and_house_rules"),
    ]

    # SQLite checks every reference after each migration, so one damaged row would stop them all.
    run_before = [("feedback", "0003_notes"), ("guards", "0001_initial")]

    operations = [
        migrations.RunPython(drop_dangling_references, migrations.RunPython.noop),
        migrations.AddField(
            model_name="game",
            name="interrupted",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.game",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="is_replay",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hand",
            name="cost_by_principle",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="cost_version",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="hand",
            name="ended_at_turn",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="game_winner",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="hinted",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="hand",
            name="is_begun",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hand",
            name="own_order",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
        migrations.AddField(
            model_name="player",
            name="lessons",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AlterField(
            model_name="game",
            name="format_version",
            field=models.PositiveSmallIntegerField(default=3),
        ),
    ]
