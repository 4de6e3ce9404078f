"""Cuts typed prose into tokens, and pairs each closing mark with the one that opened it.

Each token is looked at once, and no pattern reads past the next bracket or space, so the work
grows in step with the text. A mark that finds no partner keeps its `text`, and is read as typed.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from arbiter.prose import tags
from arbiter.prose.characters import visible
from arbiter.prose.emphasis import Delimiter, delimiter
from arbiter.prose.tags import Meaning, read_address
from arbiter.prose.tree import Mark, Quote, SceneBreak, Spoiler, Style

MAX_DEPTH = 4  # of `>` in a line, and again of the tags that hold paragraphs

_QUOTE_MARK = re.compile(r"\s*>(?![!.:;=<]|_+[<>])")  # not `>!spoiler!<`, `>.<` or `>_<`
_SCENE_BREAK = re.compile(r"-{3,}|\*{3,}|_{3,}")
_SMILEY = r"(?<!\w)(?:[-^><;@=.]_++[-^><;@=.]|\*_\*|¯\\_\(ツ\)_/¯)(?!\w)"
_URL = r"https?://(?:[^\s()\[\]]|\([^\s()\[\]]*+\))++"
_TOKEN = re.compile(
    rf"""
      (?P<literal> {_SMILEY} | \[\*\] | https?://(?:[^\s\[\]<>*|_~!]|[_~]++(?=[\w/]))++ )
    | \\(?P<escaped>[!-/:-@\[-`{{-~])
    | (?P<rule> \[hr\](?:\[/hr\])? )
    | \[url\]\s*+(?P<address>[^\s\[\]]++)\s*+\[/url\]
    | \[img(?:[= ][^\[\]]*+)?\]\s*+(?P<image>https://[^\s\[\]]++)\s*+\[/img\]
    | !\[(?P<alt>[^\[\]]*+)\]\((?=https)(?P<picture>{_URL})\)
    | \[/(?P<closing>[a-z]++)\]
    | (?P<bracket> \[ (?:(?P<name>[a-z]++)\ *+(?:=(?P<attribute>[^\[\]]*+))?\](?!\(http))? )
    | (?P<unbracket> \] (?:\((?P<target>{_URL})\))? )
    | (?P<spoiler> \|\| | >! | !< )
    | (?P<emphasis> \*++ | _++ | ~~++ )
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(slots=True, eq=False)
class Pair:
    """An opening mark and its closing mark. Two that mean the same are still two pairs."""

    meaning: Meaning


@dataclass(slots=True)
class Token:
    """A piece of typed prose: the marks that it closes, its text or picture, and those it opens."""

    text: str = ""
    picture: str = ""
    closes: list[Pair] = field(default_factory=list)
    opens: list[Pair] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Break:
    """The end of a line or, after a blank one, of a paragraph."""

    ends_paragraph: bool


def scan(text: str) -> list[Token | Break | SceneBreak]:
    scanner = _Scanner()
    for line in visible(text).splitlines():
        scanner.read_line(line)
    return scanner.tokens


@dataclass(frozen=True, slots=True)
class _Opener:
    token: Token
    meaning: Meaning
    line_number: int


class _Scanner:
    def __init__(self) -> None:
        self.tokens: list[Token | Break | SceneBreak] = []
        self.line_number = 0
        self.quotes: list[Pair] = []
        self.openers: dict[str, list[_Opener]] = defaultdict(list)
        # Unlike tags, Markdown's emphasis and links end with their paragraph.
        self.delimiters: dict[str, list[tuple[Token, Delimiter]]] = defaultdict(list)
        self.brackets: list[Token] = []

    def read_line(self, line: str) -> None:
        self.line_number += 1
        line = self._read_quote_marks(line).strip()
        if not line:
            self._end_paragraph(Break(ends_paragraph=True))
        elif _SCENE_BREAK.fullmatch("".join(line.split())):
            self._end_paragraph(SceneBreak())
        else:
            position = 0
            for found in _TOKEN.finditer(line):
                if position < found.start():
                    self._add(line[position : found.start()])
                self._read_token(found)
                position = found.end()
            self._add(line[position:])
            self.tokens.append(Break(ends_paragraph=False))

    def _read_quote_marks(self, line: str) -> str:
        """Opens or closes quotes to match the line's `>` marks, and returns the rest of it."""
        depth = position = 0
        while depth < MAX_DEPTH and (mark := _QUOTE_MARK.match(line, position)):
            depth, position = depth + 1, mark.end()
        if depth != len(self.quotes):
            opens = [Pair(Quote(())) for _ in range(depth - len(self.quotes))]
            self._end_paragraph(Token(closes=self.quotes[depth:], opens=opens))
            self.quotes = self.quotes[:depth] + opens
        return line[position:]

    def _end_paragraph(self, ending: Token | Break | SceneBreak) -> None:
        self.tokens.append(ending)
        self.delimiters.clear()
        self.brackets.clear()

    def _add(self, text: str) -> Token:
        token = Token(text)
        self.tokens.append(token)
        return token

    def _read_token(self, found: re.Match[str]) -> None:
        if found["rule"]:
            self._end_paragraph(SceneBreak())
            return
        token = self._add(found["escaped"] or found[0])
        if found["emphasis"]:
            line, (start, end) = found.string, found.span()
            sides = line[start - 1 : start] or " ", line[end : end + 1] or " "
            self._read_emphasis(token, delimiter(sides[0], token.text, sides[1]))
        elif name := found["name"] or found["closing"]:
            name = tags.SYNONYMS.get(name.lower(), name.lower())
            if found["closing"]:
                self._close(name, token)
            else:
                self._open(name, token, tags.meaning_of(name, found["attribute"] or ""))
        elif found["spoiler"]:
            self._read_spoiler(token)
        else:
            self._read_link(token, found)

    def _read_link(self, token: Token, found: re.Match[str]) -> None:
        if picture := read_address(found["image"] or found["picture"] or ""):
            token.text, token.picture = found["alt"] or "", picture
        elif address := read_address(found["address"] or ""):
            token.text = ""
            self._add(found["address"])
            _pair(token, self._add(""), Mark(Style.LINK, address))
        elif found["bracket"]:
            self.brackets.append(token)
        elif found["unbracket"] and self.brackets:
            opener = self.brackets.pop()
            is_empty = found.string[found.start() - 1] == "["
            if not is_empty and (address := read_address(found["target"] or "")):
                opener.text = token.text = ""
                _pair(opener, token, Mark(Style.LINK, address))

    def _read_spoiler(self, token: Token) -> None:
        name = "||" if token.text == "||" else ">!"
        if token.text == "!<" or (token.text == "||" and self.openers[name]):
            self._close(name, token)
        else:
            self._open(name, token, Mark(Style.SPOILER))

    def _read_emphasis(self, token: Token, run: Delimiter) -> None:
        character = token.text[0]
        shortest = 2 if character == "~" else 1
        waiting = self.delimiters[character]
        while len(token.text) >= shortest and waiting and run.closes(waiting[-1][1]):
            opener = waiting[-1][0]
            used = min(len(opener.text), len(token.text))
            if character == "~":
                used, styles = used - used % 2, [Style.STRUCK]
            else:
                styles = [Style.BOLD] * (used > 1) + [Style.ITALIC] * (used % 2)
            for style in styles:
                _pair(opener, token, Mark(style))
            opener.text, token.text = opener.text[used:], token.text[used:]
            if len(opener.text) < shortest:
                waiting.pop()
        if len(token.text) >= shortest and run.can_open:
            waiting.append((token, run))

    def _open(self, name: str, token: Token, meaning: Meaning | None) -> None:
        depth = sum(len(self.openers[each]) for each in tags.CONTAINERS)
        if meaning and (name not in tags.CONTAINERS or depth < MAX_DEPTH):
            self.openers[name].append(_Opener(token, meaning, self.line_number))

    def _close(self, name: str, token: Token) -> None:
        if not self.openers[name]:
            return
        opener = self.openers[name].pop()
        is_inline = opener.meaning == Spoiler(()) and opener.line_number == self.line_number
        opener.token.text = token.text = ""
        _pair(opener.token, token, Mark(Style.SPOILER) if is_inline else opener.meaning)


def _pair(opener: Token, closer: Token, meaning: Meaning) -> None:
    pair = Pair(meaning)
    opener.opens.append(pair)
    closer.closes.append(pair)
