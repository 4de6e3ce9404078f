"""The most queries that sealing, resolving and each main page may make.

A ceiling is today's count. Lower it when you save a query, and raise it only for a good reason.
"""

import pytest
from django.urls import reverse

from arbiter.clocks.models import Clock
from arbiter.duels.services.deadlines import set_clock
from arbiter.duels.services.resolving import resolve_step
from arbiter.duels.services.sealing import seal_order
from tests.arbiter.tournaments.holding import hold
from tests.cast import client_of, play, seal

REST = {"move": "rest"}


@pytest.fixture
def duel(duel):
    """A duel with a deadline, in its third round."""
    set_clock(duel=duel, pace=Clock(hours=24))
    for _ in range(2):
        play(duel, Ada="rest", Bram="rest")
    return duel


@pytest.fixture
def at_most(django_assert_max_num_queries):
    return django_assert_max_num_queries


def test_sealing_the_first_order_and_pushing_it(duel, at_most, django_capture_on_commit_callbacks):
    seat = duel.seats.first()

    with at_most(14), django_capture_on_commit_callbacks(execute=True):
        seal_order(seat=seat, step=duel.next_step, content=REST)


def test_sealing_the_last_order(duel, at_most):
    seal(duel, "Ada", REST)
    seat = duel.seats.last()

    with at_most(11):
        seal_order(seat=seat, step=duel.next_step, content=REST)


def test_resolving_a_round_and_pushing_it(duel, at_most, django_capture_on_commit_callbacks):
    seal(duel, "Ada", REST)
    seal(duel, "Bram", REST)

    with at_most(23), django_capture_on_commit_callbacks(execute=True):
        resolve_step(duel_id=duel.pk)

    duel.refresh_from_db()
    assert duel.shown == 3


@pytest.mark.parametrize(
    ("page", "viewer", "ceiling"),
    [
        ("home", None, 2),
        ("home", "ada", 9),
        ("chronicle", "ada", 16),
        ("sheet", "ada", 13),
        ("duel", None, 5),
        ("duel", "ada", 12),
        ("duel in the API", "ada", 9),
        ("tournament", "ada", 11),
        ("notices", "ada", 7),
        ("bench", "storyteller", 17),
        ("panel", "storyteller", 20),
    ],
)
def test_a_main_page(request, duel, chronicle, at_most, page, viewer, ceiling):
    addresses = {
        "home": lambda: "/",
        "chronicle": chronicle.get_absolute_url,
        "sheet": duel.seats.first().sheet.get_absolute_url,
        "duel": duel.get_absolute_url,
        "duel in the API": lambda: reverse("api:duel", args=[duel.address]),
        "tournament": lambda: hold(chronicle, 4).get_absolute_url(),
        "notices": lambda: reverse("notices:inbox"),
        "bench": lambda: reverse("bench:bench", args=[duel.address]),
        "panel": lambda: reverse("admin:index"),
    }
    address, client = addresses[page](), client_of(viewer and request.getfixturevalue(viewer))

    with at_most(ceiling):
        assert client.get(address).status_code == 200
