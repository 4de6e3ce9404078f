"""A first start makes the tables that the migrations would, and may be killed at any moment."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from rig.sites import blank_site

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


def shape_of(site):
    """Each table's columns and constraints in any order, its rows counted, and each index."""
    shape = {}
    with closing(sqlite3.connect(site.folder / "data/duelarcane.sqlite3")) as database:
        made = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'"
        for kind, name, sql in database.execute(made).fetchall():
            if kind == "table":
                parts = re.split(r', (?="\w+" |CONSTRAINT)', sql.partition("(")[2][:-1])
                [count] = database.execute(f'SELECT COUNT(*) FROM "{name}"').fetchone()
                shape[name] = set(parts), count
            else:
                shape[name] = sql
    return shape


def test_a_first_start_makes_what_the_migrations_make(blank):
    blank.start("web", "duelarcane", "serve").stop()
    with blank_site() as other:
        other.run("duelarcane", "migrate")
        other.start("web", "duelarcane", "serve").stop()

        assert shape_of(blank) == shape_of(other)
