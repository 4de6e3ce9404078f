"""Turns a line's marks, which may overlap, into the nested ones that markup needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arbiter.prose.tree import Mark, Run, Style

_UNCUT = (Style.SPOILER, Style.LINK)  # half of one would need a tap of its own


@dataclass(frozen=True, slots=True)
class Marked:
    mark: Mark
    parts: Sequence["Marked | Run"]


def nest(line: Sequence[Run]) -> Iterator[Marked | Run]:
    """A line's runs as a tree of marks, for markup whose tags may not overlap.

    Opens the mark that lasts longest first, so that few have to close and open again.
    """
    start = 0
    while start < len(line):
        if not line[start].marks:
            yield line[start]
            start += 1
            continue
        ends = {mark: _end_of(mark, line, start) for mark in sorted(line[start].marks)}
        mark = max(ends, key=ends.__getitem__)
        inside = line[start : ends[mark]]
        yield Marked(mark, list(nest([Run(r.text, r.marks - {mark}, r.picture) for r in inside])))
        start = ends[mark]


def _end_of(mark: Mark, line: Sequence[Run], start: int) -> int:
    """The index of the first run that a mark no longer covers.

    A mark ends early where a spoiler or a link begins, since those go outside it.
    """
    for index in range(start, len(line)):
        marks = line[index].marks
        if mark not in marks or any(other.style in _UNCUT and other < mark for other in marks):
            return index
    return len(line)
