import json
from importlib.resources import files
from io import StringIO

import pytest
from django.core.management import call_command

from tests.rules.damage import damaged_json
from tests.rules.test_fuzzing import fuzz, play_file

EXAMPLES = files("rules.freeform") / "examples"
REASONS = {
    "the_bell.json": "Sister Ansa wins on ballots, 1 to 0.",
    "the_ferry.json": "Maren Tull wins on points, 59 to 57.",
    "the_last_lesson.json": "Both agree that Ilse has won.",
}


@pytest.mark.parametrize("name", [each.name for each in EXAMPLES.iterdir()])
def test_arbitrate_plays_an_example_to_its_end(name):
    post = StringIO()

    call_command("arbitrate", str(EXAMPLES / name), stdout=post)

    assert REASONS[name] in post.getvalue().replace("\\", "")


def test_a_damaged_script_is_played_or_refused():
    scripts = [json.loads(each.read_bytes()) for each in EXAMPLES.iterdir()]

    outcomes = fuzz(lambda data: play_file(json.dumps(data)), scripts, damaged_json)

    assert set(outcomes) == {"read", "refused"}
