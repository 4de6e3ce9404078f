"""Lays a card out, at the size that links unfurl to or as a banner for a signature."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from arbiter.forums.cards.canvas import (
    EDGE,
    GOLD,
    INK,
    MUTED,
    PLATE,
    SANS,
    SERIF,
    TRACK,
    Box,
    Canvas,
    wrapped,
)
from arbiter.forums.cards.card import Bar, Card, Tile, room_for_sentences

CARD_SIZE, BANNER_SIZE = (1200, 630), (600, 150)
MAX_TILES, MAX_FULL_TILES, MAX_BANNER_TILES = 20, 8, 2
BAR_COLOURS = ("#82d8a9", "#8cc3ff", "#bfaeff")
GAP = 16
SENTENCE_SIZE = 23


def draw_card(card: Card) -> bytes:
    canvas = Canvas(*CARD_SIZE)
    canvas.sigil(1060, 110, 250, PLATE, 3)
    canvas.plate(Box(16, 16, 1168, 598), None, EDGE, 18)
    canvas.text(card.kicker, Box(56, 50, 1088, 24), GOLD, shrink=True)
    canvas.name(card.title, Box(56, 90, 1088, 58))

    tiles = _foremost(card.tiles, MAX_TILES)
    room = room_for_sentences(len(tiles), has_verdict=bool(card.verdict))
    lines = [(each, INK) for each in _lines(card.sentences, room, 1088)]
    lines += [(card.verdict, GOLD)] if card.verdict else []
    area = Box(56, 176, 1088, 360 - 35 * len(lines))
    boxes = list(_grid(area, tiles))
    draw = _draw_tile if len(tiles) <= MAX_FULL_TILES else _draw_small_tile
    for tile, box in zip(tiles, boxes, strict=True):
        draw(canvas, tile, box)
    top = boxes[-1].bottom + 24 if boxes else area.top
    for index, (line, colour) in enumerate(lines):
        canvas.text(line, Box(56, top + 35 * index, 1088, SENTENCE_SIZE), colour)

    canvas.sigil(71, 580, 15, GOLD, 1)
    canvas.text("Duel Arcane", Box(96, 570, 300, 20), GOLD, face=SERIF)
    footnote = " · ".join(filter(None, [_more(card, MAX_TILES), card.footnote]))
    canvas.text(footnote, Box(444, 571, 700, 18), MUTED, right=True)
    return canvas.png()


def draw_banner(card: Card) -> bytes:
    canvas = Canvas(*BANNER_SIZE)
    canvas.sigil(545, 30, 90, PLATE)
    canvas.text(card.title, Box(14, 10, 572, 20), face=SERIF, shrink=True)
    canvas.text(card.verdict or card.kicker, Box(14, 35, 530, 13), GOLD)
    canvas.text(_more(card, MAX_BANNER_TILES), Box(546, 35, 40, 13), MUTED, right=True)
    for index, tile in enumerate(_foremost(card.tiles, MAX_BANNER_TILES)):
        _draw_tile(canvas, tile, Box(14 + 292 * index, 56, 280, 84), most_bars=2)
    return canvas.png()


def _foremost(tiles: Sequence[Tile], most: int) -> Sequence[Tile]:
    """The tiles to draw when not all fit: winners and those who still fight come first."""
    return sorted(tiles, key=lambda t: (not t.won, t.out))[:most] if len(tiles) > most else tiles


def _lines(sentences: Sequence[str], room: int, width: float) -> list[str]:
    """The sentences broken into lines. A long one takes two, while there is room."""
    lines: list[str] = []
    spare = room - len(sentences)
    for sentence in sentences[:room]:
        first, rest = wrapped(sentence, SANS, SENTENCE_SIZE, width)
        if rest and spare > 0:
            lines += [first, rest]
            spare -= 1
        else:
            lines.append(sentence)
    return lines


def _more(card: Card, drawn: int) -> str:
    return f"+{len(card.tiles) - drawn}" if len(card.tiles) > drawn else ""


def _grid(area: Box, tiles: Sequence[Tile]) -> Iterator[Box]:
    if not tiles:
        return
    rows = min(math.ceil(len(tiles) / 4), 4)
    columns = math.ceil(len(tiles) / rows)
    width = (area.width - GAP * (columns - 1)) / columns
    tallest = 140 + 50 * max(len(tile.bars) for tile in tiles)
    height = min((area.height - GAP * (rows - 1)) / rows, tallest)
    for index in range(len(tiles)):
        row, column = divmod(index, columns)
        left, top = area.left + column * (width + GAP), area.top + row * (height + GAP)
        yield Box(left, top, width, height)


def _draw_tile(canvas: Canvas, tile: Tile, box: Box, most_bars: int = len(BAR_COLOURS)) -> None:
    """Draw one duelist.

    Every measure is a share of the tile's height, so one layout serves every size.
    """
    bars = tile.bars[:most_bars]
    unit = min(box.height / (5.4 + 2.4 * len(bars)), box.width / 14)
    left, width = box.left + unit, box.width - 2 * unit
    canvas.plate(box, PLATE, GOLD if tile.won else EDGE, 0.6 * unit)
    if tile.portrait:
        side = min(box.height - 2 * unit, 0.3 * width)
        canvas.portrait(tile.portrait, Box(left, box.top + unit, side, side))
        left, width = left + side + unit, width - side - unit
    name = Box(left, box.top + 0.8 * unit, width, 1.55 * unit)
    canvas.name(tile.name, name, _ink(tile))
    top = box.top + 3 * unit
    for bar, bar_colour in zip(bars, BAR_COLOURS, strict=False):
        _draw_bar(canvas, bar, Box(left, top, width, 1.85 * unit), bar_colour)
        top += 2.4 * unit
    note = Box(left, top + 0.1 * unit, width, max(unit * (1 if bars else 1.1), 10))
    canvas.text(tile.note, note, MUTED, shrink=not bars)


def _draw_small_tile(canvas: Canvas, tile: Tile, box: Box) -> None:
    """A name over the gauge that decides the duel, or else over the note."""
    canvas.plate(box, PLATE, GOLD if tile.won else EDGE, 8)
    left, top, width = box.left + 12, box.top + (box.height - 54) / 2, box.width - 24
    if tile.portrait:
        canvas.portrait(tile.portrait, Box(left, top + 5, 44, 44))
        left, width = left + 52, width - 52
    canvas.text(tile.name, Box(left, top, width, 20), _ink(tile), face=SERIF, shrink=True)
    if tile.bars:
        bar = replace(tile.bars[0], label=tile.note or tile.bars[0].label)
        _draw_bar(canvas, bar, Box(left, top + 26, width, 27), BAR_COLOURS[0])
    else:
        canvas.text(tile.note, Box(left, top + 30, width, 16), MUTED)


def _ink(tile: Tile) -> str:
    return GOLD if tile.won else MUTED if tile.out else INK


def _draw_bar(canvas: Canvas, bar: Bar, box: Box, colour: str) -> None:
    size, thickness = max(box.height * 0.54, 10), box.height * 0.3
    taken = canvas.text(bar.reading, Box(box.left, box.top, box.width, size), right=True)
    canvas.text(bar.label, Box(box.left, box.top, box.width - taken - size, size), MUTED)
    top = box.bottom - thickness
    canvas.plate(Box(box.left, top, box.width, thickness), TRACK, radius=thickness / 2)
    if bar.fullness:
        filled = max(box.width * bar.fullness, thickness)
        canvas.plate(Box(box.left, top, filled, thickness), colour, radius=thickness / 2)
