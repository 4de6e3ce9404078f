"""A writer's prose in Markdown, as Reddit, Discourse and Discord each read it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from arbiter.forums.posts import inert
from arbiter.prose.nesting import Marked
from arbiter.prose.tree import Line, Mark, Run, Style
from arbiter.prose.writer import ProseWriter

_BOLD, _ITALIC = Mark(Style.BOLD), Mark(Style.ITALIC)
_UNDERSCORED = Mark(Style.ITALIC, "_")
_DELIMITERS = {Style.BOLD: ("**", "**"), Style.ITALIC: ("*", "*"), Style.STRUCK: ("~~", "~~")}


class _Markdown(ProseWriter):
    delimiters: dict[Style, tuple[str, str]]

    def __init__(self) -> None:
        self.styles = frozenset({Style.LINK, *self.delimiters})

    def parts(self, parts: Sequence[Marked | Run]) -> str:
        written = [self.part(part) for part in parts]
        for index in range(1, len(written)):
            written[index - 1 : index + 1] = self.abutting(written[index - 1], written[index])
        return "".join(written)

    def marked(self, mark: Mark, body: str) -> str:
        """A delimiter beside a space is only text, so spaces go outside."""
        if not (words := body.strip()):
            return body
        before, _, after = body.partition(words)
        return before + self.delimited(mark, words) + after

    def delimited(self, mark: Mark, words: str) -> str:
        if mark.style is not Style.LINK:
            start, end = ("_", "_") if mark == _UNDERSCORED else self.delimiters[mark.style]
            return start + words + end
        address = self.address(mark.value)
        return f"<{address}>" if words == self.escape(mark.value) else f"[{words}]({address})"

    def address(self, url: str) -> str:
        return url

    def abutting(self, left: str, right: str) -> tuple[str, str]:
        """Two written parts, changed if need be so that each reads as it would alone."""
        raise NotImplementedError


class RedditProse(_Markdown):
    delimiters = _DELIMITERS | {Style.SPOILER: (">!", "!<")}
    line_break = "  \n"

    def escape(self, text: str) -> str:
        return inert.in_markdown(text)

    def delimited(self, mark: Mark, words: str) -> str:
        """Old Reddit looks for the closing mark without heeding backslashes."""
        if mark.style is not Style.LINK:
            words = re.sub(r"\\(.)", lambda m: _entity(m[1]) if m[1] in "*_~<\\" else m[0], words)
        return super().delimited(mark, words)

    def as_shown(self, line: Line) -> Line:
        """Where bold and italic touch, their asterisks would run together."""
        line = super().as_shown(line)
        if not any({_BOLD, _ITALIC} <= a.marks | b.marks for a, b in pairwise((Run(""), *line))):
            return line
        return tuple(
            replace(run, marks=frozenset(_UNDERSCORED if m == _ITALIC else m for m in run.marks))
            for run in line
        )

    def abutting(self, left: str, right: str) -> tuple[str, str]:
        """`*"Go"*she` is not italic in CommonMark, but is once the `s` is written as an entity."""
        if _needs_punctuation(right) and not _is_edge(left[-1]):
            return left[:-1] + _entity(left[-1]), right
        if _needs_punctuation(left[::-1]) and not _is_edge(right[0]):
            return left, _entity(right[0]) + right[1:]
        return left, right

    def scene_break(self) -> str:
        return "---"


class DiscourseProse(RedditProse):
    delimiters = _DELIMITERS | {
        Style.UNDERLINE: ("[u]", "[/u]"),
        Style.SPOILER: ("[spoiler]", "[/spoiler]"),
    }
    shows_pictures = True

    def escape(self, text: str) -> str:
        return super().escape(text).replace("$", r"\$")  # its mathematics; Reddit would show `\$`

    def picture(self, url: str, description: str) -> str:
        return f"![{inert.in_alt_text(description)}]({url})"


class DiscordProse(_Markdown):
    delimiters = _DELIMITERS | {Style.UNDERLINE: ("__", "__"), Style.SPOILER: ("||", "||")}
    max_quote_depth = 1

    def escape(self, text: str) -> str:
        return inert.in_discord(text)

    def delimited(self, mark: Mark, words: str) -> str:
        # Discord looks for the end of a spoiler or of struck text without heeding backslashes.
        return super().delimited(mark, words + inert.BREAK * words.endswith(("\\|", "\\~")))

    def address(self, url: str) -> str:
        return url.replace("@", "%40")  # `@everyone` pings even in an address

    def abutting(self, left: str, right: str) -> tuple[str, str]:
        run_together = left[-1] + right[0] in ("**", "__", "~_", "~~")
        return left + inert.BREAK * run_together, right


def _entity(character: str) -> str:
    return f"&#{ord(character)};"


def _needs_punctuation(written: str) -> bool:
    """Whether this starts with a delimiter that a letter before it would turn into text."""
    inside = written.lstrip(written[0])
    return written[0] == "_" or (written[0] in "*~" and not inside[:1].isalnum())


def _is_edge(character: str) -> bool:
    """A space, or punctuation in every version of CommonMark."""
    return not character.isalnum() and (character.isascii() or character in "‘’“”–—…")
