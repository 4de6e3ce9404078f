"""Django's PostgreSQL backend, which drops dead pooled connections at once.

After PostgreSQL restarts, every pooled connection is dead. The pool's own check waits longer after
each one that it finds, so requests would go on timing out for 20 seconds with the database back.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None  # missing from the stubs

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if pool := self.pool:
            for _ in range(pool.max_size):
                connection = super().get_new_connection(conn_params)
                try:
                    pool.check_connection(connection)
                except psycopg.OperationalError:
                    pool.putconn(connection)  # which replaces it
                else:
                    return connection
        return super().get_new_connection(conn_params)
