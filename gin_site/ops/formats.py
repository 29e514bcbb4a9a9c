"""Which release a database is from, bringing it up to date, and copying its rows to another."""

from itertools import islice

from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

MigrationKey = tuple[str, str]

KEY_TABLE = "gin_secret_key"
_ROWS_AT_ONCE = 2000
_IN_EVERY_RELEASE = {("feedback", "0001_initial"), ("game", "0001_initial")}


def applied(database: Database) -> list[MigrationKey]:
    return sorted(MigrationRecorder(database).applied_migrations())


def is_behind(database: Database) -> bool:
    return bool(_known() - set(applied(database)))


def refuse_if_foreign(database: Database, name: str) -> None:
    if migrations := set(applied(database)):
        is_ours = migrations >= _IN_EVERY_RELEASE or migrations <= _known()
    else:
        is_ours = set(database.introspection.table_names()) <= {"django_migrations", KEY_TABLE}
    if not is_ours:
        raise CommandError(
            f"{name} belongs to another program, not to this site. It has been left untouched."
        )


def refuse_if_newer(database: Database, name: str) -> None:
    if unknown := set(applied(database)) - _known():
        raise CommandError(
            f"{name} is from a newer release, which added {'.'.join(min(unknown))}. "
            "It has been left untouched. Install that release, or see docs/hosting.md to go back."
        )


def migrate(database: Database, targets: list[MigrationKey] | None = None) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(targets or executor.loader.graph.leaf_nodes())


def copy_rows(source: Database, target: Database) -> None:
    """Replace the target's rows, all or none. Both must have had the same migrations."""
    models = MigrationLoader(None).project_state(applied(source)).apps.get_models()
    tables, style = [model._meta.db_table for model in models], no_style()
    with transaction.atomic(target.alias), target.cursor() as cursor:
        target.ops.execute_sql_flush(target.ops.sql_flush(style, tables))
        for model in models:
            rows = model._default_manager.using(source.alias).iterator(_ROWS_AT_ONCE)
            while batch := list(islice(rows, _ROWS_AT_ONCE)):
                model._default_manager.using(target.alias).bulk_create(batch)
        for statement in target.ops.sequence_reset_sql(style, models):
            cursor.execute(statement)


def _known() -> set[MigrationKey]:
    return set(MigrationLoader(None).graph.nodes)
