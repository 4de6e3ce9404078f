"""Parses a post as its forum would: into the markup that it finds and the text that it shows."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

COMMON = {"b", "i", "u", "quote", "list", "*", "url", "img", "code", "color"}
BBCODE_TAGS = {
    "phpbb": COMMON,
    "bbcode": COMMON,
    "mybb": COMMON | {"hr", "s", "align"},
    "guild": COMMON | {"hr", "s", "center", "hider", "table", "row", "cell"},
    "xenforo": COMMON | {"s", "center", "spoiler", "table", "tr", "td"},
}
ALL_TAGS = set().union(*BBCODE_TAGS.values())
# What forums act on in running text: mentions, links, smilies, entities and line commands.
BBCODE_MAGIC = (
    r"@\w|://|www\.\w|[:;]-?[)(DP]|:\w+:|8-\)|\((?i:c|r|tm)\)|&#?\w+;|(?m:^/me|^>)"
    r"|\[(?:[/*]|\w+=|(?i:b|i|u|s|hr|url|img|quote|code|list)\b(?!'))"
)
DISCORD_MARKUP = re.compile(
    r"\\(?P<escaped>[^0-9A-Za-z\s])"
    r"|(?P<markup>^(?:#{1,3} |-# |>+ |[-+] |\d+\. )|\*+|_+|~~|\|\||`+|[\[\]<]|:\w+:|://|@\w|\.gg/)",
    re.MULTILINE,
)


@dataclass
class Parsed:
    markup: list[str]
    text: str


def parse(name, post):
    if name in BBCODE_TAGS:
        markup, text = _bbcode(post, BBCODE_TAGS[name])
    elif name == "discord":
        markup = [found["markup"] for found in DISCORD_MARKUP.finditer(post) if found["markup"]]
        text = DISCORD_MARKUP.sub(lambda found: found["escaped"] or " ", post)
    elif name == "text":
        markup, text = [], post
    else:
        markup, text = _markdown(post)
    return Parsed(markup, " ".join(text.replace("\u200b", "").split()))


def _bbcode(post, known):
    tag = re.compile(rf"\[(/?)({'|'.join(map(re.escape, ALL_TAGS))})(?:[= ][^\]]*)?\]")
    open_tags = []
    for closing, name in tag.findall(post):
        assert name in known
        if closing:
            assert open_tags.pop() == name
        elif name not in ("*", "hr"):
            open_tags.append(name)
    assert open_tags == []
    text = tag.sub(" ", post)
    return [found[0] for found in tag.finditer(post)] + re.findall(BBCODE_MAGIC, text), text


def _markdown(post):
    markup, text = [], []
    for block in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(post):
        for token in (block, *(block.children or ())):
            if token.type == "text":
                text.append(token.content)
                markup += re.findall(r"@\w", token.content)
            else:
                markup.append(token.type)
    return markup, " ".join(text)
