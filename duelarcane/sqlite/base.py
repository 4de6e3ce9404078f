"""Each request and task closes its connection, and a new one would parse the whole schema again.

SQLite has a waiting writer sleep for longer and longer, so newcomers overtake it. Within a
process, transactions therefore queue on a lock first.
"""

import atexit
import os
import sqlite3
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from duelarcane.data import make_private_folder

MAX_IDLE = 8
LONGEST_QUEUE = 10  # seconds, after which a transaction takes its chance with SQLite


@dataclass
class File:
    idle: list[sqlite3.Connection] = field(default_factory=list)
    turn: threading.Lock = field(default_factory=threading.Lock)


# By process too, since a connection must not cross a fork.
_files: defaultdict[tuple[int, str], File] = defaultdict(File)


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self._file = _files[os.getpid(), str(conn_params["database"])]
        try:
            return self._file.idle.pop()
        except IndexError:
            make_private_folder(Path(conn_params["database"]).parent)
            return super().get_new_connection(conn_params)

    def _start_transaction_under_autocommit(self) -> None:
        self._has_turn = self._file.turn.acquire(timeout=LONGEST_QUEUE)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        finally:
            self._pass_turn_if_done()

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._pass_turn_if_done()

    def _rollback(self) -> None:
        super()._rollback()  # type: ignore[misc]
        self._pass_turn_if_done()

    def _close(self) -> None:
        is_reusable = not self.in_atomic_block and len(self._file.idle) < MAX_IDLE
        self._rollback()
        if is_reusable:
            self._file.idle.append(self.connection)
        else:
            self.connection.close()

    def _pass_turn_if_done(self) -> None:
        if self._has_turn and not self.connection.in_transaction:
            self._has_turn = False
            self._file.turn.release()


@atexit.register
def close_idle_connections() -> None:
    """The last one to close folds the write-ahead log into the database file."""
    for (process, _), file in _files.items():
        while process == os.getpid() and file.idle:
            file.idle.pop().close()
