"""A new site's tables, made straight from the models.

Replaying every migration gives the same tables, and takes ten times as long.
"""

from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def create_tables(executor: MigrationExecutor) -> None:
    """In an empty database: make every table, and record every migration as applied, or neither."""
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    with connection.schema_editor() as editor:
        editor.create_model(executor.recorder.Migration)
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        for migration, _ in plan:
            executor.record_migration(migration)
