"""Cache each mistake in place of the sums by principle, and note the tries at them."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0006_file_hands_that_ended_late")]

    operations = [
        migrations.RemoveField("hand", "cost_by_principle"),
        migrations.AddField("hand", "mistakes", models.JSONField(null=True)),
        migrations.AddField("hand", "luck", models.FloatField(null=True)),
        migrations.AddField("hand", "solved", models.TextField(blank=True, default="")),
        migrations.AddField("hand", "last_seen", models.DateField(null=True)),
    ]
