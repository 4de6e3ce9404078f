"""Writes a document as plain text. Each markup overrides what it can do better."""

from collections.abc import Sequence

from arbiter.forums.posts.document import (
    Block,
    Bullets,
    Divider,
    Heading,
    Line,
    Paragraph,
    Passage,
    Picture,
    Span,
    Table,
)
from arbiter.pacing import give_way
from arbiter.prose.characters import one_line
from arbiter.prose.writer import ProseWriter

MAX_SHEETS_SIDE_BY_SIDE = 3


class Writer:
    """All text passes through `text`; the other methods arrange what it has made safe."""

    prose = ProseWriter()
    has_tables = False
    has_folds = False

    def write(self, block: Block) -> str:
        give_way()
        match block:
            case Heading(text, major):
                return self.heading(self.text(text), major=major)
            case Paragraph(line):
                return self.line(line)
            case Passage():
                return self.passage(block)
            case Bullets([]) | Table(_, []):
                return ""
            case Bullets(_, folded) if folded and not self.has_folds:
                return ""
            case Bullets(lines, folded):
                items = self.bullets([self.line(line) for line in lines])
                return self.fold(self.text(folded), items) if folded else items
            case Table():
                return self._grid(block) if self.has_tables else self._records(block)
            case Picture(url, alt):
                return self.picture(url, alt)
            case Divider():
                return self.divider()

    def text(self, text: str) -> str:
        return self.prose.escape(one_line(text))

    def line(self, line: Line) -> str:
        return " ".join(filter(None, map(self.span, line)))

    def span(self, span: Span) -> str:
        if (span.aside and self.has_folds) or not (written := self.text(span.text)):
            return ""
        if span.url:
            return self.link(written, span.url)
        if span.bold:
            return self.bold(written)
        return self.italic(written) if span.italic else written

    def bold(self, text: str) -> str:
        return text

    def italic(self, text: str) -> str:
        return text

    def link(self, text: str, url: str) -> str:
        return f"{text}: {url}"

    def picture(self, url: str, alt: str) -> str:
        return self.prose.picture(url, alt) if self.prose.shows_pictures else ""

    def heading(self, text: str, *, major: bool) -> str:
        return f"{text}\n{('=' if major else '-') * min(len(text), 72)}"

    def divider(self) -> str:
        return "─" * 24

    def passage(self, passage: Passage) -> str:
        """Not in a quote box, which several forums cut short, and all set in smaller type."""
        parts = self.write(passage.byline), self.prose.write(passage.prose)
        return "\n\n".join(filter(None, parts))

    def bullets(self, items: Sequence[str]) -> str:
        return "\n".join(f"• {item}" for item in items)

    def fold(self, label: str, body: str) -> str:
        raise NotImplementedError

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        raise NotImplementedError

    def _grid(self, table: Table) -> str:
        cells = [[self.text(cell) for cell in row] for row in (table.header, *table.rows)]
        if table.sheets and len(table.rows) <= MAX_SHEETS_SIDE_BY_SIDE:
            cells = [list(column) for column in zip(*cells, strict=True)]
        return self.table(cells[0], cells[1:])

    def _records(self, table: Table) -> str:
        """A table for a forum that has none: each row under its name."""
        records = []
        for name, *cells in table.rows:
            labelled = zip(table.header[1:], cells, strict=True)
            facts = [self.text(f"{label}: {cell}") for label, cell in labelled if cell]
            records.append([self.span(Span(name, bold=True)), *facts])
        if table.sheets:
            return "\n\n".join(self.prose.line_break.join(record) for record in records)
        return self.bullets([" · ".join(record) for record in records])
