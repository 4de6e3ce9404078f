import pytest

from tests.cast import play


@pytest.fixture
def played(duel):
    """The duel after one round, in which Ada wrote prose and Bram none."""
    play(duel, Ada={"move": "strike", "prose": "She lunges, and mises."}, Bram="rest")
    return duel
