from fractions import Fraction

import pytest

from arbiter.forums.posts.document import Picture
from arbiter.forums.posts.duels import step_post
from arbiter.forums.posts.footer import Links
from arbiter.forums.posts.formats import FORMATS
from arbiter.forums.reports import Report, reading
from rules.core.boards import Board, Fact, Gauge, Panel
from rules.core.events import Event, Part
from tests.arbiter.forums.posts.readers import parse
from tests.arbiter.forums.scenes import REST, STRIKE, reports, script


def written(name, report, links=None):
    [post] = FORMATS[name].posts(step_post("Duel", report, links))
    return post


def test_a_round_reads_as_an_arbitrator_would_post_it():
    first = ({**REST, "whisper": "soon"}, REST)
    second = ({**STRIKE, "prose": "She lunges", "whisper": "later"}, REST)

    post = written("text", reports(first, second)[2])

    told = [
        "Duel · Round 2",
        "── Ada ──\n\nShe lunges",
        "• Ada strikes.",
        "• Bram's hearts go from 3 to 2. (3 − 1 = 2) (Y2)",
        "Bram\nHearts: ███████░░░ 2/3",
        "Revealed from Round 1",
        "• Ada whispers “soon”.",
    ]
    places = [post.index(each) for each in told]
    assert places == sorted(places)
    assert "later" not in post


def test_a_round_reads_the_same_after_later_ones_are_played():
    first = ({**STRIKE, "whisper": "soon"}, REST)

    assert reports(first)[1] == reports(first, first, first)[1]


def test_the_last_round_tells_every_secret_and_the_winner():
    post = written("text", reports(*[({**STRIKE, "whisper": "bye"}, REST)] * 3)[-1])

    assert post.count("“bye”") == 2
    assert "Victory to Ada. No foe has a heart left." in post
    assert "Status: Out of hearts" in post


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("guild", "[table][row][cell][b]Duelist[/b][/cell][cell][b]Ada[/b]"),
        ("guild", "[hider=The arithmetic]"),
        ("xenforo", "[table][tr][td]"),
        ("xenforo", "[spoiler=The arithmetic]"),
        ("phpbb", "[img]https://duels.example/1.png[/img]"),
        ("phpbb", "[url=https://duels.example/1/]Follow the duel[/url]"),
        ("reddit", "| Duelist | Ada | Bram |\n| --- | --- | --- |"),
        ("discourse", "![A card](https://duels.example/1.png)"),
        ("discord", "[Follow the duel](https://duels.example/1/)"),
    ],
)
def test_each_forum_gets_the_best_that_it_has(name, markup):
    links = Links("https://duels.example/1/", Picture("https://duels.example/1.png", "A card"))

    assert markup in written(name, reports((STRIKE, REST))[1], links)


@pytest.mark.parametrize(
    ("value", "shown"), [("17", "17/25"), ("12.125", "12.125/25"), ("25/3", "≈8.33/25")]
)
def test_a_gauge_is_exact_unless_it_says_otherwise(value, shown):
    assert reading(Gauge("Ward", Fraction(value), Fraction(25))) == shown


@pytest.mark.parametrize("name", FORMATS)
def test_a_sum_is_told_once_in_a_spoiler_or_else_beside_its_sentence(name):
    post = parse(name, written(name, reports((STRIKE, REST))[1])).text

    assert post.count("3 − 1 = 2") == 1
    assert post.count("go from 3 to 2") == (2 if name in ("guild", "xenforo") else 1)


def test_a_turn_of_several_moments_is_one_line_that_names_them():
    deeds = [("Ada", "React", "ducks"), ("Ada", "Respond", "casts"), ("Bram", "React", "waits")]
    events = [Event("", f"{s} {verb}.", Part.ACTION, s, when=when) for s, when, verb in deeds]

    post = written("text", Report(1, "Round 1", events, Board(())))

    assert "• Ada — React: ducks. Respond: casts.\n• Bram — React: waits." in post


def test_facts_with_one_label_are_all_on_the_sheet():
    boss = Panel("Ada", (), (Fact("Power", "Flight"), Fact("Power", "xxxx")))

    assert "Power: Flight; xxxx" in written("text", Report(1, "Round 1", [], Board((boss,))))


@pytest.mark.parametrize(
    ("ruling", "has_sheets"),
    [
        ({"do": "remark"}, False),
        ({"do": "allow", "seat": "Ada"}, False),
        ({"do": "adjust", "seat": "Ada", "number": "hearts", "amount": "1"}, True),
        ({"do": "undo"}, True),
    ],
)
def test_a_ruling_comes_first_and_repeats_the_sheets_only_if_it_can_change_them(ruling, has_sheets):
    steps = [*script((STRIKE, REST))["steps"], {"rulings": [{**ruling, "reason": "A slip."}]}]

    post = written("text", reports(steps=steps)[-1])

    assert "“A slip.”" in post.split("\n\n")[1]
    assert ("Hearts: " in post) == has_sheets
