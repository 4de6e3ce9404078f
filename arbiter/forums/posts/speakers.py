"""Takes a post apart, for a forum that can show each character's words under their own name."""

from dataclasses import replace
from itertools import groupby

from arbiter.forums.posts.document import Block, Document, Passage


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
