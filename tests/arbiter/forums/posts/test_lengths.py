import pytest

from arbiter.forums.posts.document import Picture
from arbiter.forums.posts.duels import duel_post, step_post
from arbiter.forums.posts.footer import Links
from arbiter.forums.posts.formats import FORMATS
from arbiter.forums.posts.lengths import Length
from arbiter.forums.posts.speakers import by_speaker
from tests.arbiter.forums.scenes import REST, STRIKE, reports, script

LINKS = Links("https://d.example/1/", Picture("https://d.example/1.png", ""), "https://d.example/r")
ROUND = ({**STRIKE, "prose": "She *lunges*."}, {**REST, "prose": "He waits."})


def written(document, name="text"):
    [post] = FORMATS[name].posts(document)
    return post


@pytest.mark.parametrize("length", Length)
def test_every_length_leads_with_the_story(length):
    post = written(step_post("Duel", reports(ROUND)[1], LINKS, length), "phpbb")

    assert post.startswith(
        "[b][u]Duel · Round 1[/u][/b]\n\n"
        "── [b]Ada[/b] ──\n\nShe [i]lunges[/i].\n\n── [b]Bram[/b] ──\n\nHe waits.\n\n"
    )


@pytest.mark.parametrize(
    ("length", "told"),
    [
        (Length.STORY, set()),
        (Length.RESULTS, {"strikes.", "from 3 to 2", "2/3", "1.png"}),
        (
            Length.EVERYTHING,
            {"strikes.", "from 3 to 2", "2/3", "1.png", "3 − 1", "Y2", "█", "rules"},
        ),
    ],
)
def test_each_length_tells_more_than_the_last(length, told):
    post = written(step_post("Duel", reports(ROUND)[1], LINKS, length), "phpbb")

    parts = ("strikes.", "from 3 to 2", "2/3", "1.png", "3 − 1", "Y2", "█", "rules")
    assert {part for part in parts if part in post} == told
    assert "Follow the duel" in post


def test_the_story_of_a_duel_leaves_out_what_was_undone_and_rounds_with_no_prose():
    first, second, third = script(({**REST, "prose": "A slip."}, REST), ROUND, (REST, REST))[
        "steps"
    ]
    steps = [first, {"rulings": [{"do": "undo", "reason": "Oops."}]}, second, third]

    post = written(duel_post("Duel", reports(steps=steps), length=Length.STORY))

    assert "She lunges." in post
    assert (post.count("Round"), "slip" in post, "Oops" in post) == (1, False, False)


def test_each_characters_words_can_be_had_apart_from_the_results():
    parts = by_speaker(step_post("Duel", reports(ROUND)[1], LINKS))

    said = [(speaker, written(part, "discord")) for speaker, part in parts]
    assert said[:3] == [("", "## Duel · Round 1"), ("Ada", "She *lunges*."), ("Bram", "He waits.")]
    assert [(speaker, post[:11]) for speaker, post in said[3:]] == [("", "**Actions**")]
