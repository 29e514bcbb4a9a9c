"""The first step of the upgrade from each format.

SQLite checks every reference after each migration, so one lost row would stop them all.
"""

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def drop_dangling_references(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Delete the rows whose owner is lost, and then clear the links to any row that is gone."""
    if editor.connection.vendor != "sqlite":
        return
    editor.execute("DELETE FROM game_game WHERE player_id NOT IN (SELECT id FROM game_player)")
    editor.execute("DELETE FROM game_hand WHERE game_id NOT IN (SELECT id FROM game_game)")
    for model in apps.get_app_config("game").get_models():
        rows = model._default_manager.using(editor.connection.alias)
        for field in model._meta.fields:
            if field.related_model and field.null:
                links = {f"{field.name}__in": field.related_model._default_manager.values("pk")}
                rows.exclude(**{field.name: None}).exclude(**links).update(**{field.name: None})
