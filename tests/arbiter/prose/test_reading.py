import pytest

from arbiter.prose import plain_text, read, word_count
from arbiter.prose.scanning import MAX_DEPTH
from arbiter.prose.tree import Centred, Mark, Paragraph, Quote, Run, SceneBreak, Spoiler, Style

ITALIC, BOLD = Mark(Style.ITALIC), Mark(Style.BOLD)
HOME = "https://example.com/a_b_c"


def run(text, *marks):
    return Run(text, frozenset(marks))


def paragraph(*runs):
    return Paragraph((tuple(Run(each) if isinstance(each, str) else each for each in runs),))


X = (paragraph("x"),)


@pytest.mark.parametrize(
    ("mark", "spellings"),
    [
        (ITALIC, ["*x*", "_x_", "[i]x[/i]", "[I] x [/i]"]),
        (BOLD, ["**x**", "__x__", "[b]x[/B]"]),
        (Mark(Style.UNDERLINE), ["[u]x[/u]"]),
        (Mark(Style.STRUCK), ["~~x~~", "[s]x[/s]", "[strike]x[/strike]"]),
        (Mark(Style.COLOUR, "red"), ['[COLOR="Red"]x[/COLOR]', "[colour = red]x[/color]"]),
        (
            Mark(Style.COLOUR, "#9b59b6"),
            [f"[color={each}]x[/color]" for each in ("#9B59B6", "9b59b6", "rgb(155, 89, 182)")],
        ),
        (Mark(Style.SPOILER), ["||x||", ">!x!<", "[spoiler]x[/spoiler]"]),
        (
            Mark(Style.LINK, HOME),
            [f"[x]({HOME})", f"[url={HOME}]x[/url]", f'[URL="{HOME}"]x[/URL]'],
        ),
    ],
)
def test_each_spelling_of_a_mark_reads_the_same(mark, spellings):
    assert {read(each) for each in spellings} == {(paragraph(run("x", mark)),)}


@pytest.mark.parametrize(
    ("block", "spellings"),
    [
        (Quote(X), ["> x", ">x", "[quote]x[/quote]", "[quote]\r\nx\r\n[/quote]"]),
        (
            Quote(X, "Ann Lee"),
            [
                f"[quote={name}]x[/quote]"
                for name in (
                    "Ann Lee",
                    "“Ann Lee”",
                    '"Ann Lee" post_id=7 time=1',
                    '"Ann Lee, post: 7, member: 2"',
                )
            ],
        ),
        (Spoiler(X, "Plan"), ["[spoiler=Plan]x[/spoiler]", "[hider=Plan]x[/hider]"]),
        (Spoiler(X), ["[spoiler]\nx\n[/spoiler]"]),
        (Centred(X), ["[center]x[/center]", "[centre]x[/centre]", "[align=center]x[/align]"]),
        (SceneBreak(), ["---", "* * *", "[hr]", "[HR][/HR]"]),
        (
            X[0],
            ["[size=150][font=Georgia]x[/font][/size]", "[indent][justify]x[/justify][/indent]"],
        ),
        (paragraph(Run("", picture=HOME)), [f"[img]{HOME}[/img]", f"![]({HOME})"]),
        (paragraph(run(HOME, Mark(Style.LINK, HOME))), [f"[url]{HOME}[/url]"]),
    ],
)
def test_each_spelling_of_a_block_reads_the_same(block, spellings):
    assert {read(each) for each in spellings} == {(block,)}


@pytest.mark.parametrize(
    "text",
    [
        "[OOC] back at six [/OOC]",
        "[b]never closed",
        "never opened[/i]",
        "5 * 3 * 2 and 5*3*2",
        "snake_case_name",
        "<b>HTML</b> &amp; @everyone :) # one",
        ">_< ^_^ and ^_^ -_- *_* ¯\\_(ツ)_/¯",
        "[list][*]one[*]two[/list]",
        "[color=url(x)]x[/color]",
        "[url=javascript:alert(1)]x[/url] [x](javascript:x) [url]ftp://a.example[/url]",
        "[img]http://a.example/b.png[/img] ![a](/b.png)",
        "https://a.example/_b_/~~c~~d",
        "a | b || c",
    ],
)
def test_anything_else_is_text_as_typed(text):
    assert read(text) == (paragraph(text),)


def test_tags_may_overlap():
    assert read("[b]a[i]b[/b]c[/i]") == (
        paragraph(run("a", BOLD), run("b", BOLD, ITALIC), run("c", ITALIC)),
    )


def test_tags_span_paragraphs_but_asterisks_do_not():
    assert read("[i]a\n\nb[/i]") == (paragraph(run("a", ITALIC)), paragraph(run("b", ITALIC)))
    assert read("*a\n\nb*") == (paragraph("*a"), paragraph("b*"))


@pytest.mark.parametrize(
    ("markdown", "bbcode"),
    [
        ("***a** b*", "[i][b]a[/b] b[/i]"),
        ("*a**b**c*", "[i]a[b]b[/b]c[/i]"),
        ("**a *b***", "[b]a [i]b[/i][/b]"),
        ('*"Go,"* she says', '[i]"Go,"[/i] she says'),
        ("**「来た」**と", "[b]「来た」[/b]と"),
        (f"[*a* b]({HOME}_(c))", f"[url={HOME}_(c)][i]a[/i] b[/url]"),
    ],
)
def test_markdown_nests(markdown, bbcode):
    assert read(markdown) == read(bbcode)


def test_the_inner_of_two_colours_shows():
    red, blue = Mark(Style.COLOUR, "red"), Mark(Style.COLOUR, "blue")

    assert read("[color=red]a[color=blue]b[/color]c[/color]") == (
        paragraph(run("a", red), run("b", blue), run("c", red)),
    )


def test_a_backslash_keeps_a_mark_as_text():
    assert read(r"\*a\* \[b]c\[/b]") == (paragraph("*a* [b]c[/b]"),)


def test_a_quote_ends_with_its_marks():
    assert read("> x\nx") == (Quote(X), *X)


@pytest.mark.parametrize("text", [">" * 500 + " deep", "[quote]" * 500 + "deep" + "[/quote]" * 500])
def test_quotes_past_the_nesting_limit_lose_no_words(text):
    assert repr(read(text)).count("Quote(") == MAX_DEPTH
    assert "deep" in plain_text(text)


def test_plain_text_labels_what_it_cannot_show():
    assert plain_text(f"*She* ||lies||. [Map]({HOME})") == f"She (Spoiler: lies). Map ({HOME})"


def test_only_words_are_counted():
    assert word_count(f"[b]Un[/b]done — at *last*.\n\n* * *\n[img]{HOME}[/img]") == 3
