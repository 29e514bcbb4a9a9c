from django.db import migrations, models

COUNTED = models.Q(counts_against__isnull=False)


class Migration(migrations.Migration):
    dependencies = [("game", "0012_fill_in_what_is_repeated")]

    operations = [
        migrations.AddIndex(
            "game", models.Index(fields=["player", "listed_on", "id"], name="games_as_listed")
        ),
        migrations.AddIndex(
            "hand",
            models.Index(fields=["player", "ended_at_turn", "id"], name="hands_as_they_ended"),
        ),
        migrations.AddIndex(
            "hand",
            models.Index(
                fields=["player", "winner", "outcome", "counts_against", "game_winner"],
                condition=COUNTED,
                name="counted_endings",
            ),
        ),
        migrations.AddIndex(
            "hand",
            models.Index(
                fields=["player", "winner", "ended_on", "points"],
                condition=COUNTED,
                name="counted_days",
            ),
        ),
    ]
