from contextlib import ExitStack
from typing import Any

from django.core.management.commands import migrate
from django.db import connections, transaction


class Command(migrate.Command):
    """Applies each migration and records that it did so in one transaction.

    Django records most migrations just after it commits them. A process that is killed in between
    leaves tables that every later run tries, and fails, to make again.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        self.connection = connections[options["database"]]
        with ExitStack() as self.transaction:
            super().handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action == "apply_start" and migration.atomic:
            # SQLite needs them off to change a table, and cannot turn them off in a transaction.
            self.transaction.enter_context(self.connection.constraint_checks_disabled())
            self.transaction.enter_context(transaction.atomic(self.connection.alias))
        elif action == "apply_success":
            self.transaction.close()
        super().migration_progress_callback(action, migration, fake)
