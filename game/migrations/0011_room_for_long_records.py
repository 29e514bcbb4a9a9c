"""PostgreSQL cannot alter a table and fill it in one transaction, so this takes three steps."""

from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("game", "0010_hands_of_a_day")]

    operations = [
        migrations.RemoveIndex("game", "games_of_a_day"),
        migrations.AddField("game", "listed_on", models.DateField(default=timezone.localdate)),
        migrations.AddField("hand", "counts_against", models.CharField(max_length=16, null=True)),
        migrations.AddField("hand", "own_turns", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("hand", "draws", models.TextField(blank=True, default="")),
    ]
