import re

import pytest

from arbiter.forums.posts.document import Bullets, Heading, Paragraph, Passage, Picture, Span, Table
from arbiter.forums.posts.duels import duel_post
from arbiter.forums.posts.footer import Links, footer
from arbiter.forums.posts.formats import FORMATS
from arbiter.prose import read
from tests.arbiter.forums.posts.readers import parse
from tests.arbiter.forums.scenes import REST, reports

WORDS = [f"w{number}x" for number in range(600)]
TOO_LONG = {
    "prose": Passage(read(" ".join(WORDS)), "Ada"),
    "list": Bullets([[Span(word)] for word in WORDS]),
    "item": Bullets([[Span("Ada", bold=True), Span(" ".join(WORDS))]]),
    "table": Table(["Name", "Wins"], [[word, "1"] for word in WORDS]),
    "cell": Table(["Name", "Keywords"], [["Ada", " ".join(WORDS)]], sheets=True),
    "heading": Heading(" ".join(WORDS)),
}


@pytest.mark.parametrize("block", TOO_LONG)
def test_a_block_past_the_limit_is_divided_with_whole_tags_and_no_word_lost(block):
    for name, forum in FORMATS.items():
        posts = forum.posts([TOO_LONG[block]], limit=900)

        assert max(map(len, posts)) <= 900
        shown = " ".join(parse(name, post).text for post in posts).split()
        assert [word for word in shown if word in set(WORDS)] == WORDS


def test_a_spoiler_past_the_limit_becomes_several():
    posts = FORMATS["guild"].posts([Bullets([[Span(word)] for word in WORDS], "Sums")], limit=900)

    assert all(post.startswith("[hider=Sums]") and post.endswith("[/hider]") for post in posts)
    assert [word for post in posts for word in re.findall(r"w\d+x", post)] == WORDS


def test_discord_posts_fit_even_when_every_character_needs_an_escape_or_counts_twice():
    told = reports(({**REST, "prose": "`🔥" * 5_000}, REST))

    posts = FORMATS["discord"].posts(duel_post("Ada vs Bram", told))

    assert max(len(post.encode("utf-16-le")) // 2 for post in posts) <= 2_000
    assert sum(post.count("\\`") for post in posts) == sum(p.count("🔥") for p in posts) == 5_000


def test_mybb_counts_bytes():
    posts = FORMATS["mybb"].posts([Passage(read("я" * 40_000), "Ада")])

    assert len(posts) == 2
    assert max(len(post.encode()) for post in posts) <= 65_535


def test_a_heading_stays_with_what_it_heads():
    document = [Paragraph([Span("a" * 450)]), Heading("Next"), Paragraph([Span("b" * 100)])]

    assert FORMATS["discord"].posts(document, limit=500)[1].startswith("**Next**\n\nbbb")


def test_a_post_within_the_limit_is_not_split():
    assert len(FORMATS["phpbb"].posts(duel_post("Duel", reports(*[(REST, REST)] * 20)))) == 1


@pytest.mark.parametrize("name", ["discord", "phpbb"])
def test_the_footer_is_never_a_post_by_itself(name):
    links = Links("https://duels.example/1/", Picture("https://duels.example/1.png", "A card"))

    for count in range(60, 130):
        document = [
            Passage(read(" ".join(WORDS[:count]))),
            *footer(links, "Follow", "3f9c0a41be77"),
        ]
        posts = FORMATS[name].posts(document, limit=500)

        assert max(map(len, posts)) <= 500
        assert re.search(r"w\d+x\n\n.*Follow", posts[-1], re.DOTALL)
        assert re.findall(r"w\d+x", " ".join(posts)) == WORDS[:count]


def test_a_divided_passage_names_its_speaker_once_and_keeps_a_spoiler_hidden():
    prose = read(f"[spoiler=Plan]{' '.join(WORDS)}[/spoiler]")

    posts = FORMATS["discord"].posts([Passage(prose, "Ada")])

    assert len(posts) > 1
    assert re.sub(r"\|\|.*?\|\|", "", " ".join(posts)).replace("─", "").split() == [
        "**Ada**",
        "**Spoiler:",
        "Plan**",
    ]


def test_an_address_too_long_for_any_post_arrives_as_text():
    posts = FORMATS["phpbb"].posts(
        [Passage(read(f"[Map](https://a.example/{'q' * 900})"))], limit=500
    )

    assert max(map(len, posts)) <= 500
    assert "".join(posts).count("q") == 900
