import json
import re

import pytest
from django.core.management import CommandError, call_command

from arbiter.forums.posts.formats import FORMATS
from tests.arbiter.forums.scenes import REST, STRIKE, script
from tests.rules.mage.scenes import ILSE, OREN


@pytest.fixture
def saved(tmp_path):
    def save(content, name="duel.json"):
        (tmp_path / name).write_text(json.dumps(content), encoding="utf-8")
        return str(tmp_path / name)

    return save


def test_a_person_is_told_each_round_and_the_winner(saved, capsys):
    call_command("arbitrate", saved(script(*[(STRIKE, REST)] * 3)))

    printed = capsys.readouterr().out
    assert printed.startswith("Ada vs Bram\n")
    assert "Bram's hearts go from 3 to 2. (3 − 1 = 2) (Y2)" in printed
    assert printed.index("Round 1") < printed.index("Round 3") < printed.index("Victory to Ada.")


def test_json_is_one_line_a_file_and_a_bad_file_does_not_stop_the_rest(saved, capsys):
    files = [saved(script(({}, REST)), "bad.json"), "missing.json", saved(script((STRIKE, REST)))]

    with pytest.raises(CommandError, match="2 of 3"):
        call_command("arbitrate", "--json", *files)

    bad, missing, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert all(word in bad["error"] for word in ("Step 1", "Ada", "Y1"))
    assert "cannot be read" in missing["error"]
    assert good["steps"][0]["seats"] == {"Ada": {"hearts": 3}, "Bram": {"hearts": 2}}
    assert good["outcome"] is None


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_keeps_the_last_rounds_secrets(name, saved, capsys):
    rounds = [({**REST, "whisper": word}, REST) for word in ("nightjar", "kingfisher")]

    call_command("arbitrate", "--format", name, saved(script(*rounds)))

    printed = capsys.readouterr().out
    assert "nightjar" in printed
    assert "kingfisher" not in printed


@pytest.mark.parametrize(("step", "title"), [("1", "Round 1"), ("last", "Round 2")])
def test_one_step_can_be_posted_alone(step, title, saved, capsys):
    call_command("arbitrate", "--step", step, saved(script((STRIKE, REST), (REST, REST))))

    printed = capsys.readouterr().out
    assert printed.startswith(f"Ada vs Bram · {title}\n")
    assert printed.count("Actions") == 1


def test_a_step_that_is_not_there_is_named(saved, capsys):
    with pytest.raises(CommandError):
        call_command("arbitrate", "--step", "7", saved(script((STRIKE, REST))))

    assert "no step “7”. Choose 0 to 1, or last." in capsys.readouterr().err


def test_the_parts_of_a_long_post_are_marked(saved, capsys):
    call_command("arbitrate", "--limit", "500", saved(script(*[(REST, REST)] * 4)))

    assert "✂ Post 2 of" in capsys.readouterr().out


def test_a_post_shows_every_die_and_marks_those_thrown_elsewhere(saved, capsys):
    orders = {
        "Ilse": {"sword": "Forces", "shield": "Spirit"},
        "Oren": {"sword": "Matter", "shield": "Prime"},
    }
    duel = {
        "system": "mage",
        "seats": [{"name": "Ilse", "sheet": ILSE}, {"name": "Oren", "sheet": OREN}],
        "steps": [{"orders": orders, "rolls": {"Ilse": {"trash_talk": [8, 9, 8, 9, 8]}}}],
    }

    call_command("arbitrate", saved(duel))

    printed = capsys.readouterr().out
    assert re.search(r"5 successes. Dice: 8†, 9†, 8†, 9†, 8†. \(.* = 5 dice\) \(M5\)", printed)
    assert re.search(r"Oren talks trash .* Dice: \d+(, \d+){4,}\. \(.* dice\) \(M5\)", printed)
    assert printed.count("thrown elsewhere") == 1


def test_the_story_alone_comes_in_the_forums_markup(saved, capsys):
    file = saved(script(({**STRIKE, "prose": "She *lunges*."}, REST)))

    call_command("arbitrate", "--format", "phpbb", "--length", "story", file)

    assert capsys.readouterr().out.rstrip().endswith("She [i]lunges[/i].")
