"""What a post says, in no forum's markup. Every string here is plain text, never markup."""

from collections.abc import Sequence
from dataclasses import dataclass

from arbiter.prose.tree import Prose


@dataclass(frozen=True, slots=True)
class Span:
    """A run of words. `url` is always one of the site's own addresses.

    An `aside` is said only on forums that have no spoiler to put it in.
    """

    text: str
    bold: bool = False
    italic: bool = False
    url: str = ""
    aside: bool = False


Line = Sequence[Span]  # its spans are set apart by spaces


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    major: bool = False


@dataclass(frozen=True, slots=True)
class Paragraph:
    line: Line


@dataclass(frozen=True, slots=True)
class Footer(Paragraph):
    """The last line of a document, which never makes a post by itself."""


@dataclass(frozen=True, slots=True)
class Passage:
    """Someone's own words. `note` stands beside their name, and says when they were written."""

    prose: Prose
    speaker: str = ""
    note: str = ""

    @property
    def byline(self) -> Paragraph:
        """The rules around the name set it apart from a writer's own bold line."""
        name = [Span("──"), Span(self.speaker, bold=True), Span("──")] if self.speaker else []
        note = [Span(f"({self.note})", italic=True)] if self.note else []
        return Paragraph([*name, *note])


@dataclass(frozen=True, slots=True)
class Bullets:
    """`folded` is the label of the spoiler that holds the list. Other forums leave it out."""

    lines: Sequence[Line]
    folded: str = ""


@dataclass(frozen=True, slots=True)
class Table:
    """The first cell names a row. Rows that are `sheets` are too long to share a line."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    sheets: bool = False


@dataclass(frozen=True, slots=True)
class Picture:
    url: str
    alt: str


@dataclass(frozen=True, slots=True)
class Divider:
    pass


Block = Heading | Paragraph | Passage | Bullets | Table | Picture | Divider
Document = Sequence[Block]
