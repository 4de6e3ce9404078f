"""Finds a font for each character of a card: our own DejaVu, or else one of the system's."""

import math
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

FONTS = Path(__file__).parent / "fonts"
SANS, SERIF = str(FONTS / "DejaVuSans.ttf"), str(FONTS / "DejaVuSerif-Bold.ttf")
# Its pictures come in one size only, so they are drawn at that and then scaled.
EMOJI, EMOJI_SIZE = "NotoColorEmoji.ttf", 109
# Pillow looks for a file of each name in the system's font folders.
SYSTEM_FACES = (
    EMOJI,
    *("NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc"),  # Linux
    *("Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),  # macOS
    *("msyh.ttc", "malgun.ttf", "seguiemj.ttf"),  # Windows
    "FreeSerif.ttf",  # Thai, Devanagari and other scripts of South Asia
)
NO_SUCH_CHARACTER = "\U0010fffd"
JOINER, AS_EMOJI, KEYCAP = "\u200d", "\ufe0f", "\u20e3"


@dataclass(frozen=True, slots=True)
class Run:
    """Characters that are drawn in one font."""

    text: str
    face: str

    def width(self, size: int) -> float:
        if self.is_emoji:
            return font(self.face, EMOJI_SIZE).getlength(self.text) * size / EMOJI_SIZE
        return font(self.face, size).getlength(self.text)

    def draw(self, on: Image.Image, left: float, baseline: float, size: int, colour: str) -> None:
        if not self.is_emoji:
            ImageDraw.Draw(on).text(
                (left, baseline), self.text, colour, font(self.face, size), "ls"
            )
            return
        emoji, scale = font(self.face, EMOJI_SIZE), size / EMOJI_SIZE
        ascent, descent = emoji.getmetrics()
        large = Image.new("RGBA", (math.ceil(emoji.getlength(self.text)) + 1, ascent + descent))
        ImageDraw.Draw(large).text((0, 0), self.text, font=emoji, embedded_color=True)
        small = large.resize((math.ceil(large.width * scale), math.ceil(large.height * scale)))
        on.paste(small, (round(left), round(baseline - ascent * scale)), small)

    @property
    def is_emoji(self) -> bool:
        return Path(self.face).name == EMOJI


def runs_of(text: str, face: str) -> list[Run]:
    """The text, split into runs that one font can draw.

    A letter that no font has becomes a question mark, and any other character is left out.
    """
    runs: list[Run] = []
    for character in text:
        own = _face_with(character, face)
        if runs and _continues(runs[-1], character):
            own = runs[-1].face
        elif own is None or character in (AS_EMOJI, KEYCAP):
            character, own = "?" * character.isalnum(), face
        if not character:
            continue
        if runs and runs[-1].face == own:
            character = runs.pop().text + character
        runs.append(Run(character, own))
    return runs


@lru_cache(maxsize=128)
def font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, size)


@cache
def system_faces() -> list[str]:
    """The paths of those of `SYSTEM_FACES` that are installed."""
    found = []
    for name in SYSTEM_FACES:
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name, EMOJI_SIZE).path))
    return found


def _continues(run: Run, character: str) -> bool:
    """Joined emoji are one picture, and right-to-left words keep their order only in one run."""
    if run.is_emoji:
        is_joined = run.text.endswith(JOINER) and _has(run.face, character)
        return is_joined or character in (JOINER, AS_EMOJI)
    is_attached = character == " " or unicodedata.combining(character) > 0
    return is_attached and _has(run.face, character)


def _face_with(character: str, face: str) -> str | None:
    return next((each for each in (face, SANS, *system_faces()) if _has(each, character)), None)


@lru_cache(maxsize=20_000)
def _has(face: str, character: str) -> bool:
    return _look_of(face, character) != _look_of(face, NO_SUCH_CHARACTER)


def _look_of(face: str, character: str) -> tuple[float, bytes]:
    unshaped = _unshaped(face)
    return unshaped.getlength(character), bytes(unshaped.getmask(character))


@cache
def _unshaped(face: str) -> ImageFont.FreeTypeFont:
    """Shaping would put a dotted circle under a lone accent, even one that the font lacks."""
    return ImageFont.truetype(face, EMOJI_SIZE, layout_engine=ImageFont.Layout.BASIC)
