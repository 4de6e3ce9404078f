"""Tables as lines of JSON.

`dumpdata` would not do: it cuts times to the millisecond, reads a running site without a snapshot,
and its files load only into the models that wrote them.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

import msgspec
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Version = list[tuple[str, str]]  # the migrations that a database has had
BATCH = 500


def current_version() -> Version:
    return sorted(MigrationLoader(connection).applied_migrations or ())


def known(version: Version) -> Version:
    nodes = MigrationLoader(None).graph.nodes
    return [migration for migration in version if migration in nodes]


def models_at(version: Version) -> list[type[Model]]:
    """The models at a version of the schema.

    The models as they were then. They have no methods and send no signal that anyone hears.
    """
    apps: Apps = MigrationLoader(None).graph.make_state(known(version)).apps
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


@contextmanager
def snapshot() -> Iterator[None]:
    """A block whose reads see the database at one moment, and hold up no writer."""
    begin = (
        "BEGIN ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else "BEGIN"
    )
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def write_rows(model: type[Model], file: IO[bytes]) -> None:
    names = [field.attname for field in _columns(model)]
    for row in model._base_manager.order_by("pk").values(*names).iterator(BATCH):
        file.write(msgspec.json.encode(row) + b"\n")


def rebuild_empty(version: Version) -> None:
    """Drop the site's tables, and make them again as they were at that version."""
    ours = {model._meta.db_table for model in models_at(current_version())}
    ours.add(MigrationRecorder.Migration._meta.db_table)
    with connection.schema_editor() as editor:
        for table in ours & set(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    executor.migrate(None, [step for step in plan if (step[0].app_label, step[0].name) in version])


@contextmanager
def filling(models: list[type[Model]]) -> Iterator[None]:
    """A block that fills empty tables.

    All rows or none, in any order; afterwards new rows get ids that are still free.
    """
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            model._base_manager.all().delete()  # whatever the migrations put in
        yield
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def read_rows(model: type[Model], lines: Iterable[bytes]) -> None:
    columns = _columns(model)
    for field in columns:
        field.auto_now = field.auto_now_add = False
    rows = (
        model(**{field.attname: field.to_python(row[field.attname]) for field in columns})
        for row in map(msgspec.json.decode, lines)
    )
    while batch := list(islice(rows, BATCH)):
        model._base_manager.bulk_create(batch)


def _columns(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]
