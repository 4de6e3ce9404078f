from random import Random

import pytest
from django.core.cache import caches
from hypothesis import settings

from arbiter.duels.models import Duel
from duelarcane.celery import app
from rules.core.registry import systems
from tests.toy import Toy

pytest_plugins = ["tests.cast", "tests.processes.fixtures", "tests.site", "tests.skips"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", max_examples=2_000, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _toy_system():
    systems()["toy"] = Toy()


@pytest.fixture(scope="session", autouse=True)
def _tasks():
    """A task that is queued by name runs on the spot only if it has been imported."""
    app.autodiscover_tasks(force=True)


@pytest.fixture(autouse=True)
def _same_dice(request, monkeypatch):
    """A test's duels get the same seeds in every run, so that none fails on a rare throw."""
    random, field = Random(request.node.nodeid), Duel._meta.get_field("server_seed")
    monkeypatch.setattr(field, "get_default", lambda: random.randbytes(16).hex())


@pytest.fixture(autouse=True)
def _empty_cache():
    """Rate limits and rendered pages must not pass from one test to the next."""
    for cache in caches.all():
        cache.clear()
