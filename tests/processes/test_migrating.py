"""A first start that is killed leaves a database on which the next one works."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

# Dies when a migration has made its tables, just before Django records it.
KILLED = """
import os, signal, sys
from django.db.migrations.recorder import MigrationRecorder
from duelarcane.cli import main

record = MigrationRecorder.record_applied
def die_at_chronicles(self, app, name):
    if app == "chronicles":
        os.kill(os.getpid(), signal.SIGKILL)
    record(self, app, name)

MigrationRecorder.record_applied = die_at_chronicles
sys.argv = ["duelarcane", "migrate"]
main()
"""


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_migration_is_recorded_or_undone(blank, database, request):
    if database == "postgres":
        blank.env |= request.getfixturevalue("services").env
    assert subprocess.run([sys.executable, "-c", KILLED], env=blank.env).returncode == -9

    assert "Applying chronicles.0001_initial... OK" in blank.run("duelarcane", "migrate")


def test_serve_mends_a_folder_that_release_1_0_left_half_made(blank):
    blank.run("duelarcane", "migrate", "chronicles", "0001")
    with closing(sqlite3.connect(blank.folder / "data/duelarcane.sqlite3")) as database, database:
        database.execute("DELETE FROM django_migrations WHERE app = 'chronicles'")

    assert "Duel Arcane is at" in blank.start("web", "duelarcane", "serve").output
