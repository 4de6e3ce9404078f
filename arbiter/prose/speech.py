"""Gives what a character says, between quotation marks, that character's colour."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from arbiter.prose.colours import read_colour
from arbiter.prose.tree import Block, Centred, Line, Mark, Paragraph, Prose, Run, Spoiler, Style

# Speech that runs on into the next paragraph has no closing mark. An inch sign opens nothing.
_SPEECH = re.compile(r'(?<![\w.,!?])"(?=\S)[^"]*"?|“[^”]*”?|„[^“”]*[“”]?|«[^»]*»?|「[^」]*」?')


def with_speech_in(colour: str, prose: Prose) -> Prose:
    """The prose with its spoken words in this colour, if it is one.

    Words that the writer coloured keep their colour, and so does a quote of someone else.
    """
    if not (known := read_colour(colour)):
        return prose
    mark = Mark(Style.COLOUR, known)

    def coloured(block: Block) -> Block:
        if isinstance(block, Paragraph):
            return Paragraph(tuple(tuple(_runs(line, mark)) for line in block.lines))
        if isinstance(block, Spoiler | Centred):
            return replace(block, blocks=tuple(map(coloured, block.blocks)))
        return block

    return tuple(map(coloured, prose))


def _runs(line: Line, mark: Mark) -> Iterator[Run]:
    said = _SPEECH.finditer("".join(run.text for run in line))
    spoken = {at for speech in said for at in range(*speech.span())}
    start = 0
    for run in line:
        letters = enumerate(run.text, start)
        start += len(run.text)
        if run.picture or not spoken or any(each.style is Style.COLOUR for each in run.marks):
            yield run
            continue
        for is_spoken, part in groupby(letters, lambda letter: letter[0] in spoken):
            marks = run.marks | {mark} if is_spoken else run.marks
            yield Run("".join(letter for _at, letter in part), marks)
