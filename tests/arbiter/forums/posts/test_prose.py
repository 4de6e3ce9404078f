"""For any prose and any target, a reader is shown the tree's words and only its formatting."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbiter.forums.posts.document import Passage
from arbiter.forums.posts.formats import FORMATS
from arbiter.forums.posts.html import FeedProse
from arbiter.prose import read
from arbiter.prose.html import HtmlProse
from tests.arbiter.forums.posts.shown import PICTURE, in_tree, on_forum
from tests.arbiter.prose.strategies import LABELLED, STYLES, typed

EVERYWHERE = {"bold", "italic", "link", "quote"}
BBCODE = EVERYWHERE | {"underline", "colour"}
HAS = {
    "phpbb": BBCODE,
    "bbcode": BBCODE,
    "mybb": BBCODE | {"struck", "centred"},
    "guild": BBCODE | {"struck", "centred", "spoiler"},
    "xenforo": BBCODE | {"struck", "centred", "spoiler"},
    "reddit": EVERYWHERE | {"struck", "spoiler"},
    "discourse": EVERYWHERE | {"struck", "spoiler", "underline"},
    "discord": EVERYWHERE | {"struck", "spoiler", "underline"},
    "page": BBCODE | {"struck", "centred", "spoiler"},
    "feed": BBCODE | {"struck"},
}
WRITERS = {name: each.writer.prose for name, each in FORMATS.items()} | {
    "page": HtmlProse(),
    "feed": FeedProse(),
}
LABELS = f"(Spoiler:) End of spoiler, Picture {PICTURE}, wrote, and the titles: @x *y* z"


def written(name, text):
    return WRITERS[name].write(read(text))


def meant(name, prose):
    return [(letter, styles & HAS[name]) for letter, styles in in_tree(prose)]


def test_every_format_is_tested_here():
    assert set(WRITERS) == {*HAS, "text"}


@settings(max_examples=150)
@given(typed(STYLES).map(read).filter(lambda prose: "SceneBreak" not in repr(prose)))
def test_each_letter_arrives_with_its_own_formatting_and_nothing_is_added(prose):
    for name in HAS:
        assert on_forum(name, WRITERS[name].write(prose)) == meant(name, prose), name


@settings(max_examples=150)
@given(typed(STYLES + LABELLED * 2).map(read))
def test_only_labels_are_added_and_no_spoiler_is_bare(prose):
    for name in HAS:
        shown = on_forum(name, WRITERS[name].write(prose))
        has_every_word, labels = words_and_labels(name, shown, in_tree(prose))

        assert has_every_word, name
        assert set(labels) <= set(LABELS), name
        hides = any("spoiler" in styles for _, styles in in_tree(prose))
        assert not hides or "spoiler" in HAS[name] or "Spoiler" in labels, name


def words_and_labels(name, shown, letters):
    """Whether all the letters are shown in order, with their styles, and what lies between."""
    has = HAS[name]
    waiting = [(letter, styles & has) for letter, styles in letters if letter != PICTURE][::-1]
    between = ""
    for letter, styles in shown:
        if waiting and waiting[-1] == (letter, styles & has):
            waiting.pop()
        else:
            between += letter
    return not waiting, between


@settings(max_examples=50)
@given(typed(STYLES + LABELLED).map(read))
def test_plain_text_has_every_word(prose):
    shown = iter(WRITERS["text"].write(prose))

    assert all(letter in shown for letter, _ in in_tree(prose) if letter != PICTURE)


@settings(max_examples=20)
@given(typed(STYLES), st.sampled_from(["[b]{}[/b]", "[quote][color=red]{}[/color][/quote]"]))
def test_a_split_post_closes_and_reopens_its_marks(text, around):
    prose = read(around.format(f"x{text}x words and more. " * 25))

    for name in HAS.keys() & FORMATS.keys() if "SceneBreak" not in repr(prose) else ():
        posts = FORMATS[name].posts([Passage(prose)], limit=500)

        assert max(map(len, posts)) <= 500
        assert [letter for post in posts for letter in on_forum(name, post)] == meant(name, prose)


@pytest.mark.parametrize(
    ("name", "text", "post"),
    [
        ("phpbb", "She *smiles*. **Now.**", "She [i]smiles[/i]. [b]Now.[/b]"),
        ("discord", "She *smiles*. **Now.**", "She *smiles*. **Now.**"),
        ("phpbb", '[color=9B59B6]"You came."[/color]', '[color=#9b59b6]"You came."[/color]'),
        ("discord", '[color=#9b59b6]"You came."[/color]', '"You came."'),
        ("phpbb", "[U]never[/U]", "[u]never[/u]"),
        ("discord", "[U]never[/U]", "__never__"),
        ("phpbb", "He ||lies||.", "He (Spoiler: lies)."),
        ("phpbb", "[hider=Plan]Run[/hider]", "(Spoiler: Plan)\n\nRun\n\n(End of spoiler)"),
        (
            "guild",
            "[spoiler=Plan]Run[/spoiler]",
            "[b]Spoiler: Plan[/b]\n[hider=Spoiler]Run[/hider]",
        ),
        ("discord", "[hider=Plan]Run\nfar[/hider]", "**Spoiler: Plan**\n\n||Run||\n||far||"),
        ("phpbb", '[quote="Ann"]Hi[/quote]', "[quote][b]Ann wrote:[/b]\n\nHi[/quote]"),
        ("phpbb", ">>>> Hi", "[quote][quote][quote]Hi[/quote][/quote][/quote]"),
        ("discord", ">> Hi", "> Hi"),
        ("phpbb", "---", "* * *"),
        ("mybb", "* * *", "[hr]"),
        ("phpbb", "[url]https://a.example/[/url]", "[url]https://a.example/[/url]"),
        ("discord", "[url]https://a.example/[/url]", "<https://a.example/>"),
        ("discord", "[x](https://a.example/@everyone)", "[x](https://a.example/%40everyone)"),
        ("reddit", "[img]https://a.example/b.png[/img]", "[Picture](https://a.example/b.png)"),
        ("reddit", "$5", "$5"),
        ("discourse", "![Ward 25/25.](https://a.example)", "![Ward 25/25.](https://a.example)"),
    ],
)
def test_each_target_gets_what_it_has_and_otherwise_the_words(name, text, post):
    assert written(name, text) == post


@pytest.mark.parametrize("name", FORMATS)
def test_ordinary_prose_holds_no_zero_width_space(name):
    text = (
        '[OOC] At 10:30, salt & iron cost 1.25; "Well..." she said (twice). [She waits.]\n'
        "*Respond:* **now**, e.g. with ***both*** hands."
    )

    assert "\u200b" not in written(name, text)
