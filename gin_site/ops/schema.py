"""Checking which migrations a database has, migrating it, and copying its rows to another."""

from itertools import islice

from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

MigrationKey = tuple[str, str]

# On PostgreSQL this table holds the secret key. It is made before any migration runs.
KEY_TABLE = "gin_secret_key"
_COPY_BATCH_SIZE = 2000
_MIGRATIONS_IN_EVERY_RELEASE = {("feedback", "0001_initial"), ("game", "0001_initial")}


def applied_migrations(database: Database) -> set[MigrationKey]:
    return set(MigrationRecorder(database).applied_migrations())


def _shipped_migrations() -> set[MigrationKey]:
    return set(MigrationLoader(None).graph.nodes)


def needs_migrating(database: Database) -> bool:
    return not _shipped_migrations() <= applied_migrations(database)


def refuse_if_foreign(database: Database, name: str) -> None:
    """Raise CommandError if the database belongs to another program. An empty one passes."""
    if applied := applied_migrations(database):
        is_ours = applied >= _MIGRATIONS_IN_EVERY_RELEASE or applied <= _shipped_migrations()
    else:
        is_ours = set(database.introspection.table_names()) <= {"django_migrations", KEY_TABLE}
    if not is_ours:
        raise CommandError(
            f"{name} belongs to another program, not to this site. It has been left untouched."
        )


def refuse_if_newer(database: Database, name: str) -> None:
    if unknown := applied_migrations(database) - _shipped_migrations():
        raise CommandError(
            f"{name} is from a newer release, which added {'.'.join(min(unknown))}. "
            "It has been left untouched. Install that release, or see docs/hosting.md to go back."
        )


def migrate(database: Database, targets: list[MigrationKey] | None = None) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(targets or executor.loader.graph.leaf_nodes())


def copy_rows(source: Database, target: Database) -> None:
    """Atomically replace the target's rows with the source's. Both need the same migrations."""
    state = MigrationLoader(None).project_state(sorted(applied_migrations(source)))
    models = state.apps.get_models()
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
        for model in models:
            rows = model._default_manager.using(source.alias).iterator(_COPY_BATCH_SIZE)
            while batch := list(islice(rows, _COPY_BATCH_SIZE)):
                model._default_manager.using(target.alias).bulk_create(batch)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
