from django.db import migrations, models

from game.migrations._lost_rows import drop_dangling_references


class Migration(migrations.Migration):
    dependencies = [("game", "0014_the_day_that_is_sure")]

    operations = [
        migrations.RunPython(drop_dangling_references, migrations.RunPython.noop),
        migrations.AddField("hand", "analysis", models.TextField(null=True)),
    ]
