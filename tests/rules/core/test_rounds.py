import pytest

from rules.core.registry import find_system


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Round 12", "Round 12"),
        ("Round 2, Round 9's turn", "Round 2"),
        ("Round 3: the BOSS answers", "Round 3"),
        ("Bout 2, round 1, the Hole Cards", "Bout 2, round 1"),
        ("Arms and Trash Talk", "Arms and Trash Talk"),
    ],
)
def test_a_step_belongs_to_the_round_that_its_title_starts_with(title, name):
    assert find_system("toy").round_name(title) == name
