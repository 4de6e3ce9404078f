"""Django's SQLite backend, with closed connections kept for reuse.

Each request and task closes its connection, and a new one would parse the whole schema again.
"""

import atexit
import os
import sqlite3
from collections import defaultdict
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from duelarcane.data import using_folder

MAX_IDLE = 8

# By process and file, since a connection must not cross a fork.
_idle: defaultdict[tuple[int, str], list[sqlite3.Connection]] = defaultdict(list)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self._idle = _idle[os.getpid(), str(conn_params["database"])]
        try:
            return self._idle.pop()
        except IndexError:
            with using_folder(Path(conn_params["database"]).parent):
                return super().get_new_connection(conn_params)

    def _close(self) -> None:
        if self.in_atomic_block or len(self._idle) >= MAX_IDLE:
            self.connection.close()
        else:
            self.connection.rollback()
            self._idle.append(self.connection)


@atexit.register
def close_idle_connections() -> None:
    """Close the connections that this process keeps for reuse.

    The last one to close folds the write-ahead log into the database file.
    """
    for (process, _), connections in _idle.items():
        while process == os.getpid() and connections:
            connections.pop().close()
