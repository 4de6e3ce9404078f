"""Divides a block that is too long for one post into smaller ones with the same words."""

from dataclasses import replace

from arbiter.forums.posts.document import (
    Block,
    Bullets,
    Document,
    Heading,
    Line,
    Paragraph,
    Passage,
    Span,
    Table,
)
from arbiter.prose.dividing import divide_prose, middle_of


def divide(block: Block) -> Document:
    """A block that is too long, as smaller blocks. Of a picture, nothing is left."""
    match block:
        case Passage(prose, speaker):
            return _divide_passage(block) or ([block.byline, Passage(prose)] if speaker else [])
        case Bullets([line]) | Paragraph(line):
            return [Paragraph(half) for half in _halve(line)]
        case Bullets(lines):
            middle = len(lines) // 2
            return [replace(block, lines=half) for half in (lines[:middle], lines[middle:])]
        case Table(header, [[name, *cells]]):
            facts = [Span(f"{a}: {b}") for a, b in zip(header[1:], cells, strict=True) if b]
            return [Heading(name), *(Paragraph([fact]) for fact in facts)]
        case Table(_, rows):
            middle = len(rows) // 2
            return [replace(block, rows=half) for half in (rows[:middle], rows[middle:])]
        case Heading(text):
            return [Paragraph([Span(text, bold=True)])]
    return []


def _divide_passage(passage: Passage) -> Document:
    if not (pieces := divide_prose(passage.prose)):
        return []
    return [replace(passage, prose=pieces[0]), *map(Passage, pieces[1:])]


def _halve(line: Line) -> list[Line]:
    if len(line) > 1:
        return [line[: len(line) // 2], line[len(line) // 2 :]]
    text, middle = line[0].text, middle_of(line[0].text)
    return [[replace(line[0], text=half, url="")] for half in (text[:middle], text[middle:])]
