import json
from datetime import UTC, date, datetime

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def last_believed() -> date | None:
    """The day on which the older release's chores last believed the clock, by their logbook."""
    try:
        moment = json.loads((settings.DATA_DIR / "chores.json").read_text())["cleared_at"]
        return datetime.fromtimestamp(moment, UTC).date()
    except (OSError, ValueError, TypeError, KeyError):
        return None


def start_from_the_last_play(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The clock may be wrong during the upgrade, so only a site with no players asks it."""
    database = schema_editor.connection.alias
    days = apps.get_model("game", "Player").objects.using(database).values_list("last_played")
    # A damaged row may have no day.
    day = max((day for (day,) in days.distinct() if day), default=timezone.localdate())
    if believed := last_believed():
        # While the clock is in doubt, so is a last play that it has dated.
        is_in_doubt = (timezone.localdate() - believed).days > settings.BACKUP_DAYS
        day = believed if is_in_doubt else max(day, believed)
    apps.get_model("game", "SureDay").objects.using(database).create(pk=1, day=day)


class Migration(migrations.Migration):
    dependencies = [("game", "0013_index_long_records")]

    operations = [
        migrations.CreateModel(
            "SureDay",
            [
                ("id", models.SmallIntegerField(primary_key=True, serialize=False)),
                ("day", models.DateField()),
            ],
        ),
        migrations.AlterField(
            "revocation",
            "kind",
            models.CharField(
                choices=[
                    ("deletion", "Deletion"),
                    ("new code", "New Code"),
                    ("shut-out", "Shut Out"),
                    ("texts", "Texts"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField("revocation", "players", models.JSONField(blank=True)),
        migrations.RunPython(start_from_the_last_play, migrations.RunPython.noop),
    ]
