from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0009_date_the_finished_hands")]

    operations = [
        migrations.RemoveField("hand", "filed_under"),
        migrations.AddIndex(
            "hand", models.Index(fields=["player", "ended_on"], name="hands_of_a_day")
        ),
    ]
