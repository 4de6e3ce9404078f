"""Splits a document into posts that fit a forum's limit, never in the middle of a tag."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from arbiter.forums.posts.dividing import divide
from arbiter.forums.posts.document import Block, Divider, Document, Footer, Heading, Picture
from arbiter.forums.posts.writer import Writer

GAP = "\n\n"
Fits = Callable[[str], bool]


class Piece(NamedTuple):
    block: Block
    written: str


def split(document: Document, writer: Writer, fits: Fits) -> list[str]:
    pieces = _with_footer_joined(list(_pieces(document, writer, fits)), writer, fits)
    posts: list[str] = []
    for section in _sections(pieces, fits):
        if posts and fits(joined := posts[-1] + GAP + section):
            posts[-1] = joined
        else:
            posts.append(section)
    return posts


def _pieces(blocks: Document, writer: Writer, fits: Fits) -> Iterator[Piece]:
    for block in blocks:
        written = writer.write(block)
        if not fits(written):
            yield from _pieces(divide(block), writer, fits)
        elif written:
            yield Piece(block, written)


def _with_footer_joined(pieces: list[Piece], writer: Writer, fits: Fits) -> list[Piece]:
    """The last words are divided until some fit beside the footer, which is then never alone."""
    body, footer = list(pieces), ""
    while body and isinstance(body[-1].block, Footer | Picture):
        footer = GAP + body.pop().written + footer
    while body and footer:
        block, written = body.pop()
        if fits(written + footer):
            return [*body, Piece(block, written + footer)]
        smaller = list(_pieces(divide(block), writer, fits))
        if not smaller or len(smaller[-1].written) >= len(written):
            break
        body += smaller
    return pieces


def _sections(pieces: Iterable[Piece], fits: Fits) -> Iterator[str]:
    """Runs of text that each fit, with a heading kept beside what it heads."""
    held = ""
    for block, written in pieces:
        if held and not fits(held + GAP + written):
            yield held
            held = ""
        held = held + GAP + written if held else written
        if not isinstance(block, Heading | Divider):
            yield held
            held = ""
    if held:
        yield held
