from django.db import migrations

from game.migrations._lost_rows import drop_dangling_references


class Migration(migrations.Migration):
    """These columns cached what `analysis` now holds."""

    dependencies = [("game", "0015_cache_the_analysis")]

    operations = [
        migrations.RunPython(drop_dangling_references, migrations.RunPython.noop),
        *(
            migrations.RemoveField("hand", name)
            for name in ("cost", "mistakes", "own_turns", "luck", "cost_version")
        ),
    ]
