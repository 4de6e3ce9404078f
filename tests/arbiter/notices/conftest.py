import pytest

from tests.arbiter.clocks.conftest import timed, wait

__all__ = ["timed", "wait"]


@pytest.fixture
def news():
    """What a user has been told since this was last asked, and is still true."""
    seen = set()

    def news(user):
        fresh = list(user.notices.still_true().exclude(pk__in=seen).order_by("pk"))
        seen.update(notice.pk for notice in fresh)
        return [notice.text for notice in fresh]

    return news
