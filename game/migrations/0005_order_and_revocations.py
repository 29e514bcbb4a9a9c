import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import game.models
from game.migrations._lost_rows import drop_dangling_references


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0004_fill_in_what_was_guessed"),
    ]

    operations = [
        migrations.RunPython(drop_dangling_references, migrations.RunPython.noop),
        migrations.CreateModel(
            name="Revocation",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        default=game.models.random_id, primary_key=True, serialize=False
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("deletion", "Deletion"),
                            ("new code", "New Code"),
                            ("shut-out", "Shut Out"),
                        ],
                        max_length=16,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("players", models.JSONField()),
                ("heir", models.BigIntegerField(blank=True, null=True)),
                ("old_hashes", models.JSONField(blank=True, default=list)),
                ("new_hash", models.CharField(blank=True, max_length=64)),
                ("session_key", models.CharField(blank=True, max_length=40)),
                ("session_data", models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="interrupted_replay",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.game",
            ),
        ),
        migrations.AddField(
            model_name="hand",
            name="filed_under",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="format_version",
            field=models.PositiveSmallIntegerField(default=4),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "day"], name="games_of_a_day"),
        ),
    ]
