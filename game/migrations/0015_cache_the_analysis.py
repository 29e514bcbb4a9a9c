from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0014_the_day_that_is_sure")]

    operations = [migrations.AddField("hand", "analysis", models.TextField(null=True))]
