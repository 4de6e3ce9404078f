"""Writes the tree of some prose as plain text. Each markup overrides what it can do better."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from django.utils.translation import gettext as _

from arbiter.prose.nesting import Marked, nest
from arbiter.prose.reading import tidy_line
from arbiter.prose.tree import (
    Block,
    Centred,
    Container,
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

_HIDDEN, _BOLD = Mark(Style.SPOILER), Mark(Style.BOLD)


class ProseWriter:
    """The base class for writing prose in one markup, such as HTML or BBCode.

    All text passes through `escape`; the other methods arrange what it has made safe.
    """

    styles = frozenset({Style.LINK})  # of any other, the words are written; a spoiler's, labelled
    shows_pictures = False
    can_centre = False
    max_quote_depth: int | None = None
    line_break = "\n"
    block_break = "\n\n"

    def write(self, prose: Prose) -> str:
        if self.max_quote_depth is not None:
            prose = tuple(_with_fewer_quotes(prose, self.max_quote_depth))
        return self.blocks(prose)

    def blocks(self, prose: Prose) -> str:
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
            case Centred(blocks):
                return self.centred(self.blocks(blocks)) if self.can_centre else self.blocks(blocks)

    def line(self, line: Line) -> str:
        return self.parts(list(nest(self.as_shown(line))))

    def as_shown(self, line: Line) -> Line:
        """The line with only what this markup has."""
        runs = line if self.shows_pictures else tuple(map(_picture_as_link, line))
        if Style.SPOILER not in self.styles:
            runs = tuple(_with_spoilers_labelled(runs))
        return tidy_line(
            Run(run.text, frozenset(m for m in run.marks if m.style in self.styles), run.picture)
            for run in runs
        )

    def parts(self, parts: Sequence[Marked | Run]) -> str:
        return "".join(map(self.part, parts))

    def part(self, part: Marked | Run) -> str:
        if isinstance(part, Marked):
            return self.marked(part.mark, self.parts(part.parts))
        return self.picture(part.picture, part.text) if part.picture else self.escape(part.text)

    def escape(self, text: str) -> str:
        return text

    def marked(self, mark: Mark, body: str) -> str:
        return body if body == mark.value else f"{body} ({mark.value})"

    def picture(self, url: str, description: str) -> str:
        """The markup for a picture.

        Only called where `shows_pictures`. The description is not escaped yet.
        """
        raise NotImplementedError

    def paragraph(self, body: str) -> str:
        return body

    def scene_break(self) -> str:
        return self.block(caption("* * *"))

    def quote(self, quote: Quote) -> str:
        return "\n".join(f"> {line}" for line in self.blocks(opened(quote)).split("\n"))

    def spoiler(self, spoiler: Spoiler) -> str:
        if Style.SPOILER in self.styles:
            return self.blocks(opened(spoiler))
        start, end = caption(f"({spoiler_label(spoiler)})"), caption(_("(End of spoiler)"))
        return self.blocks((start, *spoiler.blocks, end))

    def centred(self, body: str) -> str:
        """The markup that centres `body`. Only called where `can_centre`."""
        raise NotImplementedError


def caption(text: str, *marks: Mark) -> Paragraph:
    return Paragraph(((Run(text, frozenset(marks)),),))


def spoiler_label(spoiler: Spoiler) -> str:
    return _("Spoiler: %(title)s") % {"title": spoiler.title} if spoiler.title else _("Spoiler")


def opened(container: Container) -> Prose:
    """What a container holds, under a line for its title. A spoiler's lines stay hidden."""
    match container:
        case Quote(blocks, title) if title:
            return (caption(_("%(name)s wrote:") % {"name": title}, _BOLD), *blocks)
        case Spoiler(blocks, title):
            label = [caption(spoiler_label(container), _BOLD)] if title else []
            return (*label, *_hidden(blocks))
    return container.blocks


def _hidden(prose: Prose) -> Iterator[Block]:
    for block in prose:
        if isinstance(block, Paragraph):
            yield Paragraph(
                tuple(
                    tuple(replace(run, marks=run.marks | {_HIDDEN}) for run in line)
                    for line in block.lines
                )
            )
        elif isinstance(block, SceneBreak):
            yield block
        else:  # its title is a part of the secret
            inside = tuple(_hidden(opened(block)))
            yield from [Quote(inside)] if isinstance(block, Quote) else inside


def _with_fewer_quotes(prose: Prose, depth: int) -> Iterator[Block]:
    for block in prose:
        if isinstance(block, Quote) and depth == 0:
            yield from _with_fewer_quotes(opened(block), 0)
        elif isinstance(block, Container):
            inside = _with_fewer_quotes(block.blocks, depth - isinstance(block, Quote))
            yield replace(block, blocks=tuple(inside))
        else:
            yield block


def _picture_as_link(run: Run) -> Run:
    if not run.picture:
        return run
    others = frozenset(mark for mark in run.marks if mark.style is not Style.LINK)
    label = _("Picture: %(words)s") % {"words": run.text} if run.text else _("Picture")
    return Run(label, others | {Mark(Style.LINK, run.picture)})


def _with_spoilers_labelled(line: Line) -> Iterator[Run]:
    for is_hidden, runs in groupby(line, lambda run: _HIDDEN in run.marks):
        if is_hidden:
            yield Run(f"({_('Spoiler')}: ")
        yield from runs
        if is_hidden:
            yield Run(")")
