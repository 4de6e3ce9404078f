"""A forum post as plain text, with the spans that its BBCode, Markdown or HTML marks covered."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate

RULE = "\f"  # stands in the text for a horizontal rule
MAX_DELIMITED = 3_000  # how far past a paragraph's end a closing * or || is looked for


class Style(Enum):
    PLAIN = auto()  # bold, colour and whatever else means nothing for an order
    ITALIC = auto()
    STARRED = auto()  # Markdown's italics, which some boards use for actions
    UNDERLINED = auto()
    HIDDEN = auto()
    WHITE = auto()  # hidden on a light board, and a speaker's colour on a dark one
    QUOTED = auto()
    STRUCK = auto()


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of `Post.text` in one style. `title` is a spoiler's."""

    style: Style
    start: int
    end: int
    title: str = ""
    is_closed: bool = True


_TAGS = {
    name: style
    for style, names in {
        Style.ITALIC: "i em",
        Style.UNDERLINED: "u",
        Style.HIDDEN: "spoiler spoilers spoiler2 ispoiler inlinespoiler spoil sp blur blackout "
        "hider hide hidden details collapse secret private whisper gm",
        Style.QUOTED: "quote blockquote q",
        Style.STRUCK: "s strike del",
        Style.PLAIN: "b strong url color colour size font sub sup span td th cell summary "
        "left right center centre align justify indent list table tr row code p div "
        "h1 h2 h3 h4 h5 h6",
    }.items()
    for name in names.split()
}
_BLOCKS = re.compile(r"cent(?:er|re)|list|table|tr|row|code|p|div|h\d|summary")
_DELIMITERS = {
    "*": Style.STARRED,
    "_": Style.STARRED,
    "~": Style.STARRED,
    "~~": Style.STRUCK,
    "||": Style.HIDDEN,
    ">!": Style.HIDDEN,
    "<!--": Style.HIDDEN,
}
_OPENED_BY = {"!<": ">!", "-->": "<!--"}
_IN_TILDES = re.compile(r"(?<!\S)~[^\W\d][^~\n ]{0,40} [^~\n]{1,500}~")  # and not "Hello~"
_QUOTED_LINE = re.compile(r".*(?:(?<=[\w,])\n[a-z].*)*")  # a wrapped sentence goes on
_OPTION = r"(?:[= ][^\[\]\n]{0,300}|:\w{1,12})?"  # phpBB stores [b] as [b:1a2b3c]
_NAMES = "|".join([*_TAGS, "hr", "br", "li", r"\*"])
_MARK = re.compile(
    rf"""
    (?P<picture>\[img{_OPTION}][^\[\n]{{0,500}}\[/img]|!\[[^\[\]\n]{{0,300}}]\([^()\s]{{1,500}}\))
    | \[[ ]?(?P<slash>/?)(?P<tag>(?a:{_NAMES}))(?P<option>{_OPTION})]
    | <(?P<html_slash>/?)(?P<html>(?a:{_NAMES}))(?P<attributes>[ /][^<>\n]{{0,300}})?>
    | ^[ ]{{0,9}}(?P<rule>(?:[-*_=~][ ]?){{3,99}})$
    | ^[ ]{{0,9}}(?P<quote>(?P<to_the_end>>>>[ ])|>(?!!)|&gt;)
    | ^[ ]{{0,9}}(?P<bullet>\#{{1,6}}[ ]|-\#[ ]|[-*+•][ ]|\d\d?[.)][ ])
    | (?P<escape>\\)[^\w\s]|(?P<underscore>\\)_
    | (?P<entity>&\#?\w{{1,8}};)
    | (?P<delimiter>\*\*(?=\*?(?!\*))|\*|__|(?<![^\W_])_|_(?![^\W_])|~~?|\|\||>!|!<(?!/?\w+>)|`
        |<!--|-->)
    | (?P<gap>\n[ ]{{0,99}}(?=\n))
    """,
    re.I | re.M | re.X,
)
_GONE = "\0"
_STRAIGHT = str.maketrans(
    dict(zip("‘’“”„«»\u00a0\t", '\'\'"""""  ', strict=True))
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
)

_Place = tuple[int, int]


class Post:
    """A forum post as it was pasted.

    `text` is the post without its marks. `without` cuts parts of it out, and keeps the marks.
    """

    def __init__(self, source: str) -> None:
        self._source = "\n".join(source.splitlines())
        self._marks = _Marks(self._source.translate(_STRAIGHT))
        letters = self._marks.letters
        self._origins = [at for at, letter in enumerate(letters) if letter != _GONE]
        self._origins.append(len(letters))
        self.text = "".join(letters).replace(_GONE, "")
        self.spans = [
            Span(style, self._index(opening[1]), self._index(closing[0]), title, is_closed)
            for style, opening, closing, title, is_closed in self._marks.pairs
        ]

    def without(self, cuts: Iterable[_Place]) -> str:
        """The post as it was pasted, less these stretches of `text` and the marks left empty."""
        kept = bytearray([True]) * len(self._source)
        for start, end in cuts:
            _fill(kept, (self._origins[start], self._origins[end]), False)
        letters = self._marks.letters
        shown = (
            k and c.strip() not in ("", "|", _GONE) for k, c in zip(kept, letters, strict=True)
        )
        count = [0, *accumulate(shown)]
        for _, opening, closing, _, is_closed in self._marks.pairs:
            is_used = is_closed and count[closing[0]] > count[opening[1]]
            for mark in (opening, closing):
                _fill(kept, mark, is_used and self._source[mark[0] : mark[0] + 1] != "<")
        for bullet in self._marks.bullets:
            _fill(kept, bullet, count[self._marks.line_end(bullet[1])] > count[bullet[1]])
        return _tidied("".join(c for c, keep in zip(self._source, kept, strict=True) if keep))

    def _index(self, origin: int) -> int:
        return bisect_left(self._origins, origin)


class _Marks:
    """Finds the marks, blanks them out of `letters`, and pairs them up."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.letters = list(source)
        self.pairs: list[tuple[Style, _Place, _Place, str, bool]] = []
        self.bullets: list[_Place] = []
        self._open: dict[str, list[tuple[Style, _Place, str]]] = {}
        for mark in _MARK.finditer(source):
            self._take(mark)
        self._close_all(list(self._open), len(source))

    def line_end(self, at: int) -> int:
        return end if (end := self.source.find("\n", at)) >= 0 else len(self.source)

    def _take(self, mark: re.Match[str]) -> None:
        if name := mark["tag"] or mark["html"]:
            self._tag(mark, name.lower(), closes=bool(mark["slash"] or mark["html_slash"]))
        elif mark["delimiter"]:
            self._delimiter(mark)
        elif mark["gap"]:
            ended = [name for name in self._open if not self._goes_on(name, mark.end())]
            self._close_all(ended, mark.start())
        elif mark["quote"]:
            self._blank(mark.span())
            line = None if mark["to_the_end"] else _QUOTED_LINE.match(self.source, mark.end())
            end = line.end() if line else len(self.source)
            self.pairs.append((Style.QUOTED, mark.span(), (end, end), "", True))
        elif mark["entity"]:
            self._blank(mark.span(), html.unescape(mark[0]).translate(_STRAIGHT))
        elif mark["escape"] or mark["underscore"]:
            self._blank((mark.start(), mark.start() + 1))
        elif mark["bullet"]:
            self._blank(mark.span())
            self.bullets.append(mark.span())
        else:
            self._blank(mark.span(), RULE if mark["rule"] else "\ufffc")

    def _tag(self, mark: re.Match[str], name: str, *, closes: bool) -> None:
        if name not in _TAGS:
            self._blank(mark.span(), RULE if name == "hr" else "\n")
            return
        style, title = _TAGS[name], (mark["option"] or "")[1:].strip("\"' ")
        colour = title.lower() if name.startswith("colo") else ""
        if colour == "transparent" or "spoiler" in (mark["attributes"] or "").lower():
            style = Style.HIDDEN
        elif colour in ("white", "#fff", "#ffffff"):
            style = Style.WHITE
        is_block = style is Style.QUOTED or _BLOCKS.fullmatch(name)
        ends_a_cell = closes and name in ("td", "th", "cell")
        self._blank(mark.span(), "\n" if is_block else " | " if ends_a_cell else "")
        if not closes:
            self._open.setdefault(name, []).append((style, mark.span(), title))
        elif self._open.get(name):
            self._close(name, mark.span())
        else:  # the paste began after its opening
            start = 0 if style is Style.QUOTED else self.source.rfind("\n", 0, mark.start()) + 1
            self.pairs.append((style, (start, start), mark.span(), "", False))

    def _delimiter(self, mark: re.Match[str]) -> None:
        written, after = mark[0], self.source[mark.end() : mark.end() + 1]
        name = _OPENED_BY.get(written, written)
        style = _DELIMITERS.get(name, Style.PLAIN)
        may_open = name == written and (name != "~" or _IN_TILDES.match(self.source, mark.start()))
        if self._open.get(name):
            self._close(name, mark.span())
        elif may_open and (after.strip() or style is Style.HIDDEN):
            self._open.setdefault(name, []).append((style, mark.span(), ""))
        else:
            return
        self._blank(mark.span())

    def _goes_on(self, name: str, at: int) -> bool:
        """Whether an open mark outlasts its paragraph. A delimiter does if it is closed later."""
        if name in _TAGS or not self._open[name]:
            return True
        closer = next((closer for closer, opener in _OPENED_BY.items() if opener == name), name)
        found = self.source.find(closer, at, at + MAX_DELIMITED)
        return found > 0 and (name in _OPENED_BY.values() or not self.source[found - 1].isspace())

    def _close(self, name: str, closing: _Place, *, is_closed: bool = True) -> None:
        style, opening, title = self._open[name].pop()
        self.pairs.append((style, opening, closing, title, is_closed))

    def _close_all(self, names: list[str], at: int) -> None:
        for name in names:
            while self._open[name]:
                self._close(name, (at, at), is_closed=False)

    def _blank(self, place: _Place, leaving: str = "") -> None:
        start, end = place
        self.letters[start:end] = leaving[: end - start].ljust(end - start, _GONE)


def _fill(flags: bytearray, place: _Place, value: bool) -> None:
    flags[place[0] : place[1]] = bytes([value]) * (place[1] - place[0])


def _tidied(text: str) -> str:
    lines = (re.sub(r" +(?=[ ,]|\.(?![.\d]))", "", line).strip() for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
