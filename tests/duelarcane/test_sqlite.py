import pytest
from django.db.utils import ConnectionHandler


@pytest.fixture
def database(tmp_path, django_db_blocker):
    settings = {"ENGINE": "duelarcane.sqlite", "NAME": tmp_path / "new/site.sqlite3"}
    with django_db_blocker.unblock():
        database = ConnectionHandler({"default": settings})["default"]
        database.cursor().execute("CREATE TABLE spells (name)")
        yield database
        database.close()


def test_a_closed_connection_is_used_again(database):
    first = database.connection

    database.close()
    database.connect()

    assert database.connection is first


def test_an_unfinished_transaction_is_not_passed_on(database):
    database.cursor().execute("BEGIN")
    database.cursor().execute("INSERT INTO spells VALUES ('Bolt')")

    database.close()

    assert database.cursor().execute("SELECT * FROM spells").fetchall() == []
