"""What prose means, whichever markup it was typed in. Every string here is plain text."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto


class Style(IntEnum):
    """A way to format words.

    Where two styles cover the same words, the earlier one is written outside the later.
    """

    SPOILER = auto()
    LINK = auto()
    COLOUR = auto()
    UNDERLINE = auto()
    STRUCK = auto()
    BOLD = auto()
    ITALIC = auto()


@dataclass(frozen=True, slots=True, order=True)
class Mark:
    """A style on some words. `value` is a link's address or a colour, in its checked form."""

    style: Style
    value: str = ""


@dataclass(frozen=True, slots=True)
class Run:
    """Words that share their marks. With the address of a `picture`, they describe it."""

    text: str
    marks: frozenset[Mark] = frozenset()
    picture: str = ""


Line = tuple[Run, ...]


@dataclass(frozen=True, slots=True)
class Paragraph:
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class SceneBreak:
    pass


@dataclass(frozen=True, slots=True)
class Quote:
    """A block of quoted prose. `title` names who is quoted."""

    blocks: "Prose"
    title: str = ""


@dataclass(frozen=True, slots=True)
class Spoiler:
    """Whole paragraphs that are hidden. A few hidden words in a line are a `Mark`."""

    blocks: "Prose"
    title: str = ""


@dataclass(frozen=True, slots=True)
class Centred:
    blocks: "Prose"


Container = Quote | Spoiler | Centred
Block = Paragraph | SceneBreak | Container
Prose = tuple[Block, ...]


def lines(prose: Prose) -> Iterator[Line]:
    for block in prose:
        if isinstance(block, Paragraph):
            yield from block.lines
        elif not isinstance(block, SceneBreak):
            yield from lines(block.blocks)


def words(prose: Prose) -> Iterator[str]:
    for line in lines(prose):
        yield from "".join(" " if run.picture else run.text for run in line).split()
