import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbiter.forums.posts.duels import duel_post
from arbiter.forums.posts.formats import FORMATS
from arbiter.prose.characters import one_line
from tests.arbiter.forums.posts.readers import parse
from tests.arbiter.forums.scenes import STRIKE, reports

HOSTILE = [
    "[url=http://evil.example]x[/url]",
    "[/quote][/list][/table][/noparse][/code][img]x[/img]",
    "@everyone @here <@123> <#456> <@&789> [@Mod]",
    "https://evil.example www.evil.example discord.gg/abc",
    ":) ;-) :D 8-) :smile: (c) (TM)",
    "<script>alert(1)</script> &lt;b&gt; &#91;b]",
    "**b** _i_ ~~s~~ ||s|| `c` ```",
    "![x](http://evil.example) [x](y) [x]: y",
    "a | b |",
    "# big",
    "> quoted",
    "1. first",
    "- item",
    "/me waves",
    "===",
    "trailing \\",
    ">!spoiler!< ^sup r/all $x$",
]


def post(name, words):
    """The words as a title, a name, a whisper and two lines of prose that mark nothing."""
    literal = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", words)
    order = {**STRIKE, "prose": f"{literal}\n{literal}", "whisper": words}
    told = reports(*[(order, STRIKE)] * 2, names=(words, "Bram"))
    return "\n\n".join(FORMATS[name].posts(duel_post(words, told), limit=10**6))


def assert_inert(name, words):
    hostile, harmless = parse(name, post(name, words)), parse(name, post(name, "Harmless"))

    assert hostile.markup == harmless.markup
    assert hostile.text.count(one_line(words)) >= harmless.text.count("Harmless")


@pytest.mark.parametrize("name", FORMATS)
def test_hostile_words_add_no_markup_and_arrive_whole(name):
    for words in HOSTILE:
        assert_inert(name, words)


@settings(max_examples=25)
@given(st.text("[]()<>*_~`|\\#@:;.-+=!&/^8bc1 ", min_size=1, max_size=20).filter(str.strip))
def test_any_punctuation_is_inert(words):
    for name in FORMATS:
        assert_inert(name, words)


@pytest.mark.parametrize("name", FORMATS)
def test_marks_that_turn_text_around_or_command_a_terminal_are_dropped(name):
    assert post(name, "\u202eA\u2067d\u200f\x1b\x00a") == post(name, "Ada")


@pytest.mark.parametrize("name", FORMATS)
def test_a_line_break_in_a_name_starts_no_new_block(name):
    broken = reports((STRIKE, STRIKE), names=("A\n\n# d\u2028a", "Bram"))
    whole = reports((STRIKE, STRIKE), names=("A # d a", "Bram"))

    assert FORMATS[name].posts(duel_post("", broken)) == FORMATS[name].posts(duel_post("", whole))


@pytest.mark.parametrize("name", ["phpbb", "reddit", "discord"])
def test_the_parsers_of_these_tests_do_notice_live_markup(name):
    assert len(parse(name, "[b]x[/b] **x** @everyone").markup) > len(parse(name, "x").markup) + 1
