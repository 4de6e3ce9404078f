import pytest
from django.template import Context, Template

from arbiter.prose import colour_classes, prose_html


def test_prose_keeps_emphasis_quotes_and_line_breaks():
    assert prose_html("She *smiles*.\nThen **strikes**.\n\n> Yield!") == (
        "<p>She <em>smiles</em>.<br>\nThen <strong>strikes</strong>.</p>\n"
        "<blockquote>\n<p>Yield!</p>\n</blockquote>\n"
    )


@pytest.mark.parametrize(
    "text",
    ["<script>x</script>", "![a](/b.png)", "[a](javascript:x)", "<http://a.example>", "# Big"],
)
def test_anything_else_stays_text(text):
    escaped = text.replace("<", "&lt;").replace(">", "&gt;")

    shown = Template("{% load pages %}{{ text|prose }}").render(Context({"text": text}))

    assert shown == f'<div class="prose"><p>{escaped}</p>\n</div>'


def test_an_indented_paragraph_is_not_code():
    assert prose_html("    It was night.") == "<p>It was night.</p>\n"


def test_an_outside_picture_is_a_link():
    assert prose_html("![A map](https://a.example/m.png)") == (
        '<p><a href="https://a.example/m.png" target="_blank" rel="nofollow ugc noreferrer">'
        "Picture: A map</a></p>\n"
    )


def test_a_title_is_text():
    html = prose_html("[quote=<i>]a[/quote][spoiler=<i>]b[/spoiler]")

    assert (html.count("&lt;i&gt;"), html.count("<i>")) == (2, 0)


@pytest.mark.parametrize(
    ("colour", "classes"),
    [
        ("Navy", "tint tint-16 tint-vivid tint-deep"),
        ("#fff", "tint tint-0 tint-grey tint-bright"),
        ('red" onclick="', ""),
    ],
)
def test_a_colour_becomes_classes(colour, classes):
    assert colour_classes(colour) == classes
