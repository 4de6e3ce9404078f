from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from arbiter.forums import tasks
from tests.arbiter.forums.mocks import Mock
from tests.arbiter.forums.services import Discord, Discourse


@pytest.fixture
def mock(settings):
    settings.WEBHOOK_ALLOWED_NETWORKS = ["127.0.0.1/32"]
    settings.SITE_URL = "https://duels.example.org"
    with Mock.running() as server:
        yield server


@pytest.fixture
def discord(mock):
    mock.service = Discord()
    return mock.service


@pytest.fixture
def discourse(mock):
    mock.service = Discourse()
    return mock.service


@pytest.fixture
def after(django_capture_on_commit_callbacks):
    """Runs the scheduler's task, so many seconds from the start of the test."""

    def wake(seconds=0):
        later = timezone.now() + timedelta(seconds=seconds)
        with time_machine.travel(later), django_capture_on_commit_callbacks(execute=True):
            tasks.wake_deliveries()

    return wake
