"""What is on a card. Equal cards are the same picture, so a card's digest can name it."""

import hashlib
import math
from collections.abc import Sequence
from fractions import Fraction

import msgspec
from django.utils.translation import gettext as _

from arbiter.forums.cards.highlights import highlights
from arbiter.forums.reports import Report, fullness, reading, verdict, versus
from rules.core.boards import Panel
from rules.core.codec import Value, dump

DRAWING_VERSION = 3  # raise it when the same card would be drawn differently
MAX_SENTENCES = 4


class Bar(Value, frozen=True):
    label: str
    reading: str
    fullness: Fraction

    @property
    def percent(self) -> int:
        return math.ceil(self.fullness * 100)


class Tile(Value, frozen=True):
    """A duelist, or an entrant in a tournament."""

    name: str
    note: str = ""
    bars: tuple[Bar, ...] = ()
    won: bool = False
    out: bool = False
    portrait: bytes = b""  # a WebP


class Card(Value, frozen=True):
    kicker: str
    title: str
    tiles: tuple[Tile, ...] = ()
    sentences: tuple[str, ...] = ()
    verdict: str = ""
    footnote: str = ""

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode([DRAWING_VERSION, dump(self)])).hexdigest()[:32]

    @property
    def alt(self) -> str:
        """The picture in words."""
        sentences = [self.title, *map(_in_words, self.tiles), self.verdict]
        return " ".join(f"{each.removesuffix('.')}." for each in sentences if each)


def room_for_sentences(tiles: int, *, has_verdict: bool) -> int:
    """How many lines of sentences a card draws. More than one row of tiles leaves one."""
    return MAX_SENTENCES - has_verdict if tiles <= 4 else 1


def step_card(game: str, report: Report) -> Card:
    """The card of one step.

    Made only of what a step can never change: no title, which can be edited, and no prose.
    """
    room = room_for_sentences(len(report.board.panels), has_verdict=bool(report.outcome))
    return Card(
        kicker=f"{game} · {versus(report.board)}",
        title=report.title,
        tiles=tiles_of(report),
        sentences=highlights(report.events, report.board, room=room),
        verdict=verdict(report.outcome) if report.outcome else "",
        footnote=report.fingerprint and _("Fingerprint %(code)s") % {"code": report.fingerprint},
    )


def live_card(game: str, title: str, report: Report) -> Card:
    card = step_card(game, report)
    return msgspec.structs.replace(card, kicker=f"{game} · {report.title}", title=title)


def tiles_of(report: Report) -> tuple[Tile, ...]:
    winners = report.outcome.winners if report.outcome else ()
    return tuple(_tile(panel, winners) for panel in report.board.panels)


def _tile(panel: Panel, winners: Sequence[str]) -> Tile:
    return Tile(
        panel.seat,
        note=", ".join(filter(None, [panel.team, panel.out, *panel.statuses])),
        bars=tuple(Bar(each.label, reading(each), fullness(each)) for each in panel.gauges),
        won=panel.seat in winners,
        out=bool(panel.out),
    )


def _in_words(tile: Tile) -> str:
    facts = [*(f"{bar.label} {bar.reading}" for bar in tile.bars), tile.note]
    return ": ".join(filter(None, [tile.name, ", ".join(filter(None, facts))]))
