"""Keeps a player's text from being read as markup, a mention, a link or a smiley.

Wrapping it in a tag such as `code` cannot do this, because the text can close the wrapper.
"""

import re

from arbiter.prose.characters import one_line

BREAK = "\N{ZERO WIDTH SPACE}"

# The tags that act with no attribute and no closing tag, or would close one of ours by opening.
_TAGS = """abbr align attach attachment b br cell center centre code color colour dohtml email flash
font h[1-6] heading hide hider hr html i icode img indent ispoiler justify left li list mark media
noparse ol php plain pre quote right row s size spoiler strike sub sup table td th tr u ul url user
video youtube"""
# BBCode has no escape. A zero-width space serves, but lets a line break there, so few are used.
_BBCODE = re.compile(
    rf"""
      (?<=\[)(?= [/*] | \w++\s*+= | (?:{"|".join(_TAGS.split())})(?![\w'’]) )
    | (?<=@)(?=\S) | (?<=&)(?=\#|\w++;)                    # mentions and entities
    | (?<=[:;])(?=[-+a-z()|@/?!*$]) | (?<=:)(?<!\d:)(?=\d++:)    # smilies, and `://`
    | (?<=8)(?=-\)) | (?<=\bo)(?=_o\b) | (?<=\()(?=(?:c|r|tm)\))
    | (?<=ww)(?=w\d*+\.\S) | (?<=\bft)(?=p\.\S)            # automatic links
    | ^(?=/me\b|/slap\b|>)                                 # MyBB's commands, and quotes by line
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MARKDOWN = re.compile(r"[\\`*_{}\[\]()#+\-.!:|&<>/^~]")
_DISCORD = re.compile(r"[\\`*_~|<>\[\]]|(?<=\])\(|^[#+\-]|:(?=\S)|\.(?=[^\W\d])")
_LIST_NUMBER = re.compile(r"^(\d+)\.(?!\S)")
_MENTION = re.compile(r"(?<=@)(?!\s)")
_ALT_TEXT = re.compile(r"[\\`*_~^|$<>]|&(?! )")


def in_bbcode(text: str) -> str:
    return _BBCODE.sub(BREAK, text)


def in_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _MENTION.sub(BREAK, text)).replace("=", "&#61;")


def in_alt_text(text: str) -> str:
    """markdown-it 14 drops what is escaped in a picture's description, so nothing here is."""
    return one_line(_ALT_TEXT.sub(" ", text)).replace("[", "(").replace("]", ")")


def in_discord(text: str) -> str:
    escaped = _DISCORD.sub(r"\\\g<0>", _MENTION.sub(BREAK, text))
    return _LIST_NUMBER.sub(r"\1\\.", escaped)
