"""Divides prose into smaller trees. Each keeps its marks, so a split post reopens them."""

from dataclasses import replace

from arbiter.prose.reading import tidy_line
from arbiter.prose.tree import Centred, Container, Line, Paragraph, Prose, Run, Style
from arbiter.prose.writer import opened

MIN_HALVED_LENGTH = 40  # a shorter line is not what makes a post too long: its markup is


def divide_prose(prose: Prose) -> list[Prose]:
    """The same words, cut at the gentlest break. Empty if nothing smaller can be made."""
    match prose:
        case [Paragraph([line])]:
            return [(Paragraph((piece,)),) for piece in _divide_line(line) if piece]
        case [Paragraph(lines)]:
            middle = len(lines) // 2
            return [(Paragraph(half),) for half in (lines[:middle], lines[middle:])]
        case [container] if isinstance(container, Container):
            return _divide_container(container)
    return [(block,) for block in prose] if len(prose) > 1 else []


def middle_of(text: str) -> int:
    """Where to cut near the middle: after a sentence if there is one, or else after a word."""
    third = len(text) // 3
    for separator in ('." ', ".” ", ". ", "。", " "):
        if (found := text.rfind(separator, third, 2 * third)) > 0:
            return found + len(separator)
    return len(text) // 2


def _divide_container(container: Container) -> list[Prose]:
    blocks, middle = container.blocks, len(container.blocks) // 2
    halves = [blocks[:middle], blocks[middle:]] if middle else divide_prose(blocks)
    if not halves:
        return [opened(container)]
    untitled = container if isinstance(container, Centred) else replace(container, title="")
    return [
        (replace(container, blocks=halves[0]),),
        *((replace(untitled, blocks=half),) for half in halves[1:]),
    ]


def _divide_line(line: Line) -> list[Line]:
    text = "".join(run.text for run in line)
    if len(text) >= MIN_HALVED_LENGTH and not any(run.picture for run in line):
        return _cut(line, middle_of(text))
    if len(line) > 1:
        return [tidy_line(half) for half in (line[: len(line) // 2], line[len(line) // 2 :])]
    # Only an address can be too long now. It goes on as text, which can be cut.
    [run] = line
    links = {mark for mark in run.marks if mark.style is Style.LINK}
    addresses = " ".join(filter(None, [run.picture, *(link.value for link in links)]))
    return [tidy_line([Run(f"{run.text} {addresses}", run.marks - links)])] if addresses else []


def _cut(line: Line, offset: int) -> list[Line]:
    before, after = [], []
    for run in line:
        before.append(replace(run, text=run.text[:offset]))
        after.append(replace(run, text=run.text[offset:]))
        offset = max(offset - len(run.text), 0)
    return [tidy_line(before), tidy_line(after)]
