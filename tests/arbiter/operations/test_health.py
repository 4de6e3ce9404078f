from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from arbiter.duels.models import Duel
from arbiter.operations import storage
from arbiter.operations.tasks import check_in
from tests.cast import api_of, client_of


def failing(client):
    response = client.get("/readyz")
    parts = [part for part, is_well in response.json().items() if not is_well]
    assert response.status_code == (503 if parts else 200)
    return parts


@pytest.fixture
def full_disk(duel, ada):
    """Ada's clients, on a database that cannot grow (SQLite) or be written to (PostgreSQL)."""
    clients = client_of(ada), api_of(ada)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET default_transaction_read_only = on")
            yield clients
            cursor.execute("RESET default_transaction_read_only")
        else:
            cursor.execute("VACUUM")  # leaves no free page
            cursor.execute("PRAGMA max_page_count = 1")
            yield clients
            cursor.execute("PRAGMA max_page_count = 1000000000")


def test_the_site_is_alive_without_a_database(client):
    assert client.get("/healthz").text == "ok\n"


def test_the_site_is_ready_once_the_workers_have_checked_in(client, db):
    assert client.get("/readyz").status_code == 503

    check_in.delay()

    assert client.get("/readyz").status_code == 200


def test_a_worker_that_falls_silent_is_noticed(client, db, time_machine):
    time_machine.move_to(timedelta(0))
    check_in.delay()

    time_machine.shift(21)

    response = client.get("/readyz")
    assert response.status_code == 503
    assert [part for part, is_well in response.json().items() if not is_well] == ["rounds_worker"]

    time_machine.shift(100)

    assert client.get("/readyz").json() == {
        "database": True,
        "steps": True,
        "disk": True,
        "rounds_worker": False,
        "bots_worker": False,
        "slow_worker": True,
    }


def test_signs_of_life_from_before_the_clock_was_set_back_do_not_count(client, db, time_machine):
    time_machine.move_to(timedelta(0))
    check_in.delay()

    time_machine.shift(timedelta(minutes=-30))

    assert failing(client) == ["rounds_worker", "bots_worker", "slow_worker"]


def test_a_step_that_cannot_be_resolved_is_noticed(client, duel):
    check_in.delay()

    Duel.objects.update(complete_at=timezone.now() - timedelta(seconds=61))

    assert failing(client) == ["steps"]


def test_a_disk_that_is_nearly_full_is_noticed(client, db, monkeypatch):
    check_in.delay()

    monkeypatch.setattr(storage, "free_megabytes", lambda: 9)

    assert failing(client) == ["disk"]


@pytest.mark.django_db(transaction=True)
def test_a_seal_that_cannot_be_saved_says_why_and_is_noticed(client, duel, full_disk):
    browser, api = full_disk
    order = {"move": "strike", "prose": "A long post. " * 700}
    check_in.delay()

    answer = api.put(f"/api/v1/duels/{duel.address}/order/", {"step": 1, "order": order})
    page = browser.post(f"/duels/{duel.address}/order/", {"step": 1, "do": "seal", **order})

    assert (answer.status_code, page.status_code) == (503, 503)
    assert "disk is full" in answer.json()["detail"]
    assert "copy anything that you wrote" in page.text
    assert failing(client) == ["disk"]


def test_any_other_fault_is_json_on_the_api(ada, monkeypatch):
    api = api_of(ada)
    api.raise_request_exception = False
    monkeypatch.setattr("arbiter.api.authentication.find_token", lambda key: 1 / 0)

    response = api.get("/api/v1/me/")

    assert (response.status_code, list(response.json())) == (500, ["detail"])
