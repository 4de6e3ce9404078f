"""What is on a card. Equal cards are the same picture, so a card's digest can name it."""

import hashlib
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count

import msgspec
from django.utils.translation import gettext as _

from arbiter.forums.reports import Report, fullness, reading, verdict, versus
from rules.core.boards import Board, Panel
from rules.core.codec import Value, dump
from rules.core.events import Event, Part

DRAWING_VERSION = 2  # raise it when the same card would be drawn differently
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


def step_card(game: str, report: Report) -> Card:
    """The card of one step.

    Made only of what a step can never change: no title, which can be edited, and no prose.
    """
    return Card(
        kicker=f"{game} · {versus(report.board)}",
        title=report.title,
        tiles=tiles_of(report),
        sentences=_highlights(report),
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


def _highlights(report: Report) -> tuple[str, ...]:
    """What each duelist did first, and the blows that told. Any room left goes to the rest."""
    told = [event for event in report.events if event.part != Part.PROSE]
    blows = [event for event in told if _is_a_blow(event, report.board)]
    if blows and len(report.board.panels) > MAX_SENTENCES:
        told = blows
    turns: defaultdict[str, Iterator[int]] = defaultdict(count)

    def rank(event: Event) -> float:
        if event.part in (Part.ACTION, Part.QUESTION) or event.kind == "ruling":
            return next(turns[event.seat])
        return 0.5 if event in blows else len(told)

    ranks = [rank(event) for event in told]
    chosen = sorted(range(len(told)), key=ranks.__getitem__)[:MAX_SENTENCES]
    return tuple(told[index].text for index in sorted(chosen))


def _is_a_blow(event: Event, board: Board) -> bool:
    """Whether an effect speaks of the gauge that decides the duel: “ward 17”, “1 Wound”."""
    nouns = {panel.gauges[0].label.split()[0] for panel in board.panels if panel.gauges}
    return event.part == Part.EFFECT and any(
        re.search(rf"\b{re.escape(noun.removesuffix('s'))}s?\b", event.text, re.IGNORECASE)
        for noun in nouns
    )


def _in_words(tile: Tile) -> str:
    facts = [*(f"{bar.label} {bar.reading}" for bar in tile.bars), tile.note]
    return ": ".join(filter(None, [tile.name, ", ".join(filter(None, facts))]))
