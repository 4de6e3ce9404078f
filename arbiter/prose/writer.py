"""Writes the tree of some prose as plain text. Each markup overrides what it can do better."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from django.utils.translation import gettext as _

from arbiter.prose.reading import tidy_line
from arbiter.prose.tree import (
    Block,
    Centred,
    Line,
    Mark,
    Paragraph,
    Prose,
    Quote,
    Run,
    SceneBreak,
    Spoiler,
    Style,
)


@dataclass(frozen=True, slots=True)
class Marked:
    """One mark around a part of a line, as markup needs it: nested, never overlapping."""

    mark: Mark
    parts: Sequence["Marked | Run"]


class ProseWriter:
    """All text passes through `escape`; the other methods arrange what it has made safe."""

    styles = frozenset({Style.SPOILER, Style.LINK})  # of any other, only the words are written
    shows_pictures = False
    line_break = "\n"
    block_break = "\n\n"

    def write(self, prose: Prose) -> str:
        return self.block_break.join(map(self.block, prose))

    def block(self, block: Block) -> str:
        match block:
            case Paragraph(lines):
                return self.paragraph(self.line_break.join(map(self.line, lines)))
            case SceneBreak():
                return self.scene_break()
            case Quote():
                return self.quote(block)
            case Spoiler():
                return self.spoiler(block)
            case Centred():
                return self.centred(block)

    def line(self, line: Line) -> str:
        return self.parts(list(_nest(tidy_line(map(self._as_shown, line)))))

    def parts(self, parts: Sequence[Marked | Run]) -> str:
        return "".join(map(self.part, parts))

    def part(self, part: Marked | Run) -> str:
        if isinstance(part, Marked):
            return self.marked(part.mark, self.parts(part.parts))
        return self.picture(part.picture, part.text) if part.picture else self.escape(part.text)

    def escape(self, text: str) -> str:
        return text

    def marked(self, mark: Mark, body: str) -> str:
        if mark.style is Style.LINK:
            return body if body == mark.value else f"{body} ({mark.value})"
        return self.labelled(body)

    def labelled(self, spoiler: str) -> str:
        """Hidden words, where nothing can hide them."""
        return f"({self.escape(_('Spoiler'))}: {spoiler})"

    def picture(self, url: str, description: str) -> str:
        raise NotImplementedError

    def paragraph(self, body: str) -> str:
        return body

    def scene_break(self) -> str:
        return self.paragraph(self.escape("* * *"))

    def quote(self, quote: Quote) -> str:
        body = self.write(titled(quote))
        return "\n".join(f"> {line}" for line in body.split("\n"))

    def spoiler(self, spoiler: Spoiler) -> str:
        start, end = (Run(f"({label})") for label in (spoiler_label(spoiler), _("End of spoiler")))
        return self.write((Paragraph(((start,),)), *spoiler.blocks, Paragraph(((end,),))))

    def centred(self, centred: Centred) -> str:
        return self.write(centred.blocks)

    def _as_shown(self, run: Run) -> Run:
        marks = frozenset(mark for mark in run.marks if mark.style in self.styles)
        if not run.picture or self.shows_pictures:
            return Run(run.text, marks, run.picture)
        others = frozenset(mark for mark in marks if mark.style is not Style.LINK)
        label = _("Picture: %(words)s") % {"words": run.text} if run.text else _("Picture")
        return Run(label, others | {Mark(Style.LINK, run.picture)})


def spoiler_label(spoiler: Spoiler) -> str:
    return f"{_('Spoiler')}: {spoiler.title}" if spoiler.title else _("Spoiler")


def titled(quote: Quote) -> Prose:
    """A quote's blocks, after a line that says who wrote them."""
    if not quote.title:
        return quote.blocks
    credit = Run(_("%(name)s wrote:") % {"name": quote.title}, frozenset({Mark(Style.BOLD)}))
    return (Paragraph(((credit,),)), *quote.blocks)


def _nest(line: Sequence[Run]) -> Iterator[Marked | Run]:
    """Opens the mark that lasts longest first, but never cuts a spoiler or a link in two."""
    start = 0
    while start < len(line):
        if not line[start].marks:
            yield line[start]
            start += 1
            continue
        mark, end = _outermost(line, start)
        inside = [replace(run, marks=run.marks - {mark}) for run in line[start:end]]
        yield Marked(mark, list(_nest(inside)))
        start = end


def _outermost(line: Sequence[Run], start: int) -> tuple[Mark, int]:
    """The mark to open at `start`, and where it closes."""
    marks = sorted(line[start].marks)
    if marks[0].style <= Style.LINK:
        marks = marks[:1]

    def end_of(mark: Mark) -> int:
        def goes_on(index: int) -> bool:
            first = min(line[index].marks, default=mark)
            return mark in line[index].marks and (first.style > Style.LINK or first >= mark)

        return start + len(list(takewhile(goes_on, range(start, len(line)))))

    return max(((mark, end_of(mark)) for mark in marks), key=lambda each: each[1])
