"""Builds the tree of some typed prose from its tokens."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from arbiter.prose.scanning import Break, Pair, Token, scan
from arbiter.prose.tree import (
    Block,
    Container,
    Line,
    Mark,
    Paragraph,
    Prose,
    Run,
    SceneBreak,
    Style,
)

Placed = tuple[tuple[Pair, ...], Block]  # a block, after the containers that it lies in


def read(text: str) -> Prose:
    builder = _Builder()
    for token in scan(text):
        match token:
            case Token():
                builder.add(token)
            case Break(ends_paragraph=False):
                builder.end_line()
            case Break():
                builder.end_paragraph()
            case SceneBreak():
                builder.end_paragraph()
                builder.place(token)
    builder.end_paragraph()
    return _nested(builder.placed)


def tidy_line(runs: Iterable[Run]) -> Line:
    """The runs with single spaces, none at the edge of a mark, and like neighbours joined."""
    spaced: list[Run] = []
    gap: frozenset[Mark] | None = None  # the marks on the space since the last word, if any
    for run in runs:
        if run.text[:1].isspace() and not run.picture:
            gap = run.marks if gap is None else gap & run.marks
        if (text := " ".join(run.text.split())) or run.picture:
            if spaced and gap is not None:
                spaced.append(Run(" ", spaced[-1].marks & gap & run.marks))
            spaced.append(Run(text, run.marks, run.picture))
            gap = run.marks if run.text[-1:].isspace() and not run.picture else None
    line: list[Run] = []
    for (marks, picture), alike in groupby(spaced, lambda run: (run.marks, run.picture)):
        group = list(alike)
        line += group if picture else [Run("".join(run.text for run in group), marks)]
    return tuple(line)


class _Builder:
    """Gathers tokens into lines and paragraphs.

    Marks are kept as a set and not as a stack, so they may overlap and span paragraphs.
    """

    def __init__(self) -> None:
        self.placed: list[Placed] = []
        self.lines: list[Line] = []
        self.runs: list[Run] = []
        self.containers: list[Pair] = []
        self.open: dict[Style, OrderedDict[Pair, Mark]] = defaultdict(OrderedDict)

    def add(self, token: Token) -> None:
        for pair in token.closes:
            if isinstance(pair.meaning, Mark):
                del self.open[pair.meaning.style][pair]
            elif isinstance(pair.meaning, Container):
                self.end_paragraph()
                self.containers.remove(pair)
        if token.text or token.picture:
            # Of two colours or two links, the inner one shows.
            marks = (next(reversed(each.values())) for each in self.open.values() if each)
            self.runs.append(Run(token.text, frozenset(marks), token.picture))
        for pair in token.opens:
            if isinstance(pair.meaning, Mark):
                self.open[pair.meaning.style][pair] = pair.meaning
            elif isinstance(pair.meaning, Container):
                self.end_paragraph()
                self.containers.append(pair)

    def end_line(self) -> None:
        if line := tidy_line(self.runs):
            self.lines.append(line)
        self.runs = []

    def end_paragraph(self) -> None:
        self.end_line()
        if self.lines:
            self.place(Paragraph(tuple(self.lines)))
        self.lines = []

    def place(self, block: Block) -> None:
        self.placed.append((tuple(self.containers), block))


def _nested(placed: Iterable[Placed]) -> Prose:
    blocks: list[Block] = []
    for outermost, group in groupby(placed, lambda each: each[0][:1]):
        if outermost and isinstance(container := outermost[0].meaning, Container):
            inside = _nested((path[1:], block) for path, block in group)
            blocks.append(replace(container, blocks=inside))
        else:
            blocks += (block for _, block in group)
    return tuple(blocks)
