"""The few strokes that cards are drawn with."""

import io
import math
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw

from arbiter.forums.cards.lettering import SANS as SANS
from arbiter.forums.cards.lettering import SERIF as SERIF
from arbiter.forums.cards.lettering import runs_of
from arbiter.prose.characters import one_line

NIGHT, PLATE, EDGE, TRACK = "#14112b", "#211c44", "#3d3570", "#0e0c20"
INK, MUTED, GOLD = "#f4f0ff", "#b3abd6", "#f0c66b"

SMOOTHING = 2  # Pillow's shapes have jagged edges, so they are drawn large and reduced
COLOURS = 96  # a third of the bytes, for the cache and for a phone
MAX_CHARACTERS = 200  # more fits on no line, and would be slow to measure
SMALLEST_SHARE = 0.6  # of its size, that a text shrinks to before it is cut


@dataclass(frozen=True, slots=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


def measure(text: str, face: str, size: int) -> float:
    return sum(run.width(size * SMOOTHING) for run in runs_of(text, face)) / SMOOTHING


def fitted(text: str, face: str, size: int, width: float, *, shrink: bool) -> tuple[str, int]:
    """The text and its size: smaller if it may be, and then cut short, until it fits."""
    text = one_line(text)[:MAX_CHARACTERS]
    if shrink and (length := measure(text, face, size)) > width:
        size = max(math.floor(size * width / length * 0.98), round(size * SMALLEST_SHARE))
    while len(text) > 1 and (length := measure(text, face, size)) > width:
        keep = min(len(text) - 2, math.floor(len(text) * width / length))
        text = text[: max(keep, 0)].rstrip() + "…"
    return text, size


def wrapped(text: str, face: str, size: int, width: float) -> tuple[str, str]:
    """The words that fit on one line, and the rest."""
    text = one_line(text)
    line = fitted(text, face, size, width, shrink=False)[0]
    if line == text:
        return text, ""
    cut = line.rfind(" ") if " " in line else len(line) - 1
    return text[:cut], text[cut:].lstrip()


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width * SMOOTHING, height * SMOOTHING), NIGHT)
        self._draw = ImageDraw.Draw(self._image)
        self._has_pictures = False

    def text(
        self,
        text: str,
        box: Box,
        colour: str = INK,
        *,
        face: str = SANS,
        right: bool = False,
        shrink: bool = False,
    ) -> float:
        """One line as tall as the box. Returns the width that it took."""
        text, size = fitted(text, face, round(box.height), box.width, shrink=shrink)
        baseline = box.top + box.height / 2 + size * 0.36
        width = measure(text, face, size)
        left = (box.right - width if right else box.left) * SMOOTHING
        for run in runs_of(text, face):
            run.draw(self._image, left, baseline * SMOOTHING, size * SMOOTHING, colour)
            self._has_pictures |= run.is_emoji
            left += run.width(size * SMOOTHING)
        return width

    def name(self, name: str, box: Box, colour: str = INK) -> None:
        """A name is worth a second line before any of it is cut."""
        name = one_line(name)[:MAX_CHARACTERS]
        if not fitted(name, SERIF, round(box.height), box.width, shrink=True)[0].endswith("…"):
            self.text(name, box, colour, face=SERIF, shrink=True)
            return
        spaces = [at for at in range(len(name) // 3, 2 * len(name) // 3) if name[at] == " "]
        cut = min(spaces, key=lambda at: abs(2 * at - len(name)), default=len(name) // 2)
        size = box.height * SMALLEST_SHARE
        lines = (name[:cut], name[cut:])
        fitting = min(fitted(line, SERIF, round(size), box.width, shrink=True)[1] for line in lines)
        for line, top in zip(lines, (box.top - size / 4, box.top + size * 0.9), strict=True):
            self.text(line, Box(box.left, top, box.width, fitting), colour, face=SERIF)

    def plate(self, box: Box, fill: str | None, edge: str | None = None, radius: float = 0) -> None:
        corners = [each * SMOOTHING for each in (box.left, box.top, box.right, box.bottom)]
        self._draw.rounded_rectangle(corners, radius * SMOOTHING, fill, edge, 2 * SMOOTHING)

    def portrait(self, webp: bytes, box: Box) -> None:
        """A picture cropped to a circle as wide as the box."""
        side = round(box.width * SMOOTHING)
        with Image.open(io.BytesIO(webp), formats=["WEBP"]) as file:
            picture = file.convert("RGBA").resize((side, side))
        mask = Image.new("L", picture.size)
        ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), 255)
        mask = ImageChops.multiply(mask, picture.getchannel("A"))
        self._image.paste(picture, (round(box.left * SMOOTHING), round(box.top * SMOOTHING)), mask)
        self._has_pictures = True

    def sigil(self, x: float, y: float, radius: float, colour: str, width: int = 2) -> None:
        """A seven-pointed star in two rings."""
        x, y, radius = (each * SMOOTHING for each in (x, y, radius))
        for ring in (radius, radius * 0.88):
            self._draw.circle((x, y), ring, outline=colour, width=width * SMOOTHING)
        angles = (math.tau * 3 * point / 7 for point in range(8))
        star = [(x + 0.88 * radius * math.sin(a), y - 0.88 * radius * math.cos(a)) for a in angles]
        self._draw.line(star, colour, width * SMOOTHING)

    def png(self) -> bytes:
        file = io.BytesIO()
        small = self._image.reduce(SMOOTHING)
        if not self._has_pictures:  # a face or an emoji needs more colours
            small = small.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        small.save(file, "PNG")
        return file.getvalue()
