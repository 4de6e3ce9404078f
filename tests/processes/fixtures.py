"""Fixtures for tests that start whole sites, or PostgreSQL and Redis, as processes."""

import pytest

from rig.services import NotInstalled, program
from rig.services import services as start_services
from rig.sites import blank_site


@pytest.fixture
def installed_services():
    try:
        program("initdb")
        program("redis-server")
    except NotInstalled as error:
        pytest.skip(f"This test starts PostgreSQL and Redis, and {error}")


@pytest.fixture
def services(installed_services):
    with start_services() as running:
        yield running


@pytest.fixture
def blank():
    with blank_site() as site:
        yield site
