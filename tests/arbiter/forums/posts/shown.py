"""What a reader is shown of some prose: each character that is not a space, with its formatting.

`in_tree` says what the writer meant. `on_forum` reads a post as its forum would, with none of the
project's own parsing.
"""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

from markdown_it import MarkdownIt

from arbiter.prose.tree import Centred, Paragraph, Quote, SceneBreak, Spoiler
from tests.arbiter.forums.posts.readers import BBCODE_MAGIC, BBCODE_TAGS

PICTURE = "🖼"
_NAMES = {
    **dict.fromkeys(("b", "strong", "**"), "bold"),
    **dict.fromkeys(("i", "em", "*"), "italic"),
    **dict.fromkeys(("u", "__"), "underline"),
    **dict.fromkeys(("s", "~~"), "struck"),
    **dict.fromkeys(("spoiler", "hider", "details", "label", "||"), "spoiler"),
    **dict.fromkeys(("quote", "blockquote"), "quote"),
    **dict.fromkeys(("center", "align", "div"), "centred"),
    **dict.fromkeys(("url", "a"), "link"),
    **dict.fromkeys(("color", "span"), "colour"),
}
# Discord tries each pattern where it stands, and takes the longest that matches.
_DISCORD = {
    "*": r"\*(?=\S)((?:\*\*|\\.|\s+(?:\\.|[^\s*\\]|\*\*)|[^\s*\\])+?)\*(?!\*)",
    "**": r"\*\*((?:\\.|[^\\])+?)\*\*(?!\*)",
    "__": r"__((?:\\.|[^\\])+?)__(?!_)",
    "~~": r"~~(.+?)~~(?!_)",
    "||": r"\|\|(.+?)\|\|",
    "a": r"\[((?:\\.|[^\\\]])+)\]\(https://[^\s)]+\)",
    "url": r"<(https://[^\s>]+)>",
}


def _letters(text, styles):
    return [(each, frozenset(styles)) for each in "".join(text.replace("\u200b", "").split())]


def in_tree(prose, styles=()):
    letters = []
    for block in prose:
        if isinstance(block, Paragraph):
            for run in (run for line in block.lines for run in line):
                marks = [*styles, *(mark.style.name.lower() for mark in run.marks)]
                letters += _letters(PICTURE if run.picture else run.text, marks)
        elif not isinstance(block, SceneBreak):
            style = {Quote: "quote", Spoiler: "spoiler", Centred: "centred"}[type(block)]
            letters += in_tree(block.blocks, [*styles, style])
    return letters


def on_forum(name, post):
    if name in BBCODE_TAGS:
        return _bbcode(post, BBCODE_TAGS[name])
    if name == "discord":
        return [letter for line in post.split("\n") for letter in _discord_line(line)]
    if name in ("reddit", "discourse"):
        return on_page(_markdown(name, post))
    return on_page(post)


def on_page(html):
    reader = _HtmlReader()
    reader.feed(html)
    reader.close()
    assert reader.open == []
    return reader.letters


def _bbcode(post, known):
    letters, opened = [], []
    text, *rest = re.split(r"\[(/?)(\w+)(?:=[^\]]*)?\]", post)
    for closing, name, after in [("", "", text), *zip(*[iter(rest)] * 3, strict=True)]:
        if name and name.lower() not in known:  # a forum shows a tag that it lacks
            after = f"[{closing}{name}]{after}"
        elif closing:
            assert opened.pop() == name
        elif name not in ("", "hr"):
            opened.append(name)
        assert opened[-1:] in (["img"], ["url"]) or not re.search(BBCODE_MAGIC, after)
        styles = [_NAMES[each] for each in opened if each != "img"]
        letters += _letters(PICTURE if "img" in opened else after, styles)
    assert opened == []
    return letters


def _discord_line(line):
    assert not re.search(r"^(?:> )?(?:#{1,3} |-# |[-+] |\d+\. )|@\w", line)
    return _discord(line.removeprefix("> "), ["quote"] * line.startswith("> "))


def _discord(text, styles):
    letters = []
    while text:
        matches = {
            mark: found for mark, rule in _DISCORD.items() if (found := re.match(rule, text))
        }
        if matches:
            mark = max(matches, key=lambda mark: matches[mark].end())
            letters += _discord(matches[mark][1], [*styles, _NAMES[mark]])
            text = text[matches[mark].end() :]
        else:
            found = re.match(r"\\([^0-9A-Za-z\s])|(.)", text)
            assert found[1] or found[2] not in "*`<"
            letters += _letters(found[1] or found[2], styles)
            text = text[found.end() :]
    return letters


def _markdown(name, post):
    """Each site's own marks become HTML first, which is the same to CommonMark: punctuation."""
    own = {">!": "<label>", "!<": "</label>"}
    if name == "discourse":
        own = {"[u]": "<u>", "[/u]": "</u>", "[spoiler]": "<label>", "[/spoiler]": "</label>"}
    assert name == "discourse" or "\\$" not in re.findall(r"\\.", post)
    post = re.sub("|".join([r"\\.", *map(re.escape, own)]), lambda m: own.get(m[0], m[0]), post)
    assert not re.search(r"@\w", post)
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(post)


class _HtmlReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.letters, self.open = [], []

    def handle_starttag(self, tag, attributes):
        if tag == "img":
            self.handle_data(PICTURE)
        elif tag not in ("br", "hr", "input"):
            assert tag in (*_NAMES, "p", "cite", "summary")
            assert tag != "a" or unquote(dict(attributes)["href"]).startswith("https://")
            self.open.append((tag, _NAMES.get(tag) if attributes or tag != "span" else None))

    def handle_startendtag(self, tag, attributes):
        self.handle_starttag(tag, attributes)

    def handle_endtag(self, tag):
        assert self.open.pop()[0] == tag

    def handle_data(self, data):
        self.letters += _letters(data, [style for _, style in self.open if style])
