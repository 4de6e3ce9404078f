"""Colours that writers choose, and how a page shows them without an inline style."""

import colorsys
import re

from PIL import ImageColor

HUES = 24  # as many as `static/css/prose.css` has classes for

_DIGITS = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")
_RGB = re.compile(r"rgb\((\d{1,3}),(\d{1,3}),(\d{1,3})\)", re.ASCII)


def read_colour(typed: str) -> str:
    """A CSS colour's name, or `#` and six digits, in lower case. Empty if it is no colour."""
    colour = "".join(typed.lower().split())
    if colour in ImageColor.colormap:
        return colour
    if digits := _DIGITS.fullmatch(colour):
        return "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1])
    if rgb := _RGB.fullmatch(colour):
        return "#" + "".join(f"{min(int(part), 255):02x}" for part in rgb.groups())
    return ""


def colour_classes(typed: str) -> str:
    """The classes that set `--tint` to the nearest colour that is readable in light and dark."""
    if not (colour := read_colour(typed)):
        return ""
    red, green, blue = (part / 255 for part in ImageColor.getrgb(colour)[:3])
    hue, lightness, _ = colorsys.rgb_to_hls(red, green, blue)
    chroma = max(red, green, blue) - min(red, green, blue)
    strength = "grey" if chroma < 0.06 else "muted" if chroma < 0.3 else "vivid"
    shade = "deep" if lightness < 0.35 else "bright"
    return f"tint tint-{round(hue * HUES) % HUES} tint-{strength} tint-{shade}"
