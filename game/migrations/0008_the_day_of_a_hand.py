"""Make room for format 5. PostgreSQL cannot alter a table and fill it in one transaction."""

from django.db import migrations, models

from game.migrations._lost_rows import drop_dangling_references


class Migration(migrations.Migration):
    dependencies = [("game", "0007_mistakes_that_come_back")]

    operations = [
        migrations.RunPython(drop_dangling_references, migrations.RunPython.noop),
        migrations.AlterField(
            "game", "format_version", models.PositiveSmallIntegerField(default=5)
        ),
        migrations.AddField("game", "keeps_a_game_waiting", models.BooleanField(default=False)),
        migrations.AddField("hand", "ended_on", models.DateField(null=True)),
        migrations.AddField(
            "hand",
            "player",
            models.ForeignKey(
                "game.player", models.CASCADE, null=True, related_name="+", db_index=False
            ),
        ),
    ]
