"""Tells a post's characters apart: by the colour of their speech, or as a message each."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby

from arbiter.forums.posts.document import Block, Document, Passage
from arbiter.prose.speech import with_speech_in


def with_colours(blocks: Iterable[Block], colours: Mapping[str, str]) -> Document:
    """The blocks with what each character says in their colour, as on the duel's page."""
    return [
        replace(block, prose=with_speech_in(colours[block.speaker], block.prose))
        if isinstance(block, Passage) and block.speaker in colours
        else block
        for block in blocks
    ]


def by_speaker(document: Document) -> list[tuple[str, Document]]:
    """The document in order, as each speaker's part. The arbiter's own parts have no name."""
    return [
        (speaker, [_unsigned(block) for block in blocks])
        for speaker, blocks in groupby(document, _speaker_of)
    ]


def _speaker_of(block: Block) -> str:
    return block.speaker if isinstance(block, Passage) else ""


def _unsigned(block: Block) -> Block:
    return replace(block, speaker="") if isinstance(block, Passage) else block
