import pytest

from arbiter.chronicles.models import Chronicle


@pytest.fixture
def chronicle(db):
    return Chronicle.objects.create(name="The Academy", is_listed=True)
