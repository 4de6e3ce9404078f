"""Prose on the site's own pages, which allow no inline style."""

import pytest
from playwright.sync_api import expect

from tests.cast import play

# Paints each colour on a canvas, which clips it to sRGB as a screen does, and applies WCAG's sum.
LEAST_CONTRAST = """spans => {
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const luminance = (colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((part) =>
      part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const grounds = ["--page", "--surface", "--sunken"].map((name) =>
    luminance(getComputedStyle(document.body).getPropertyValue(name)));
  const inks = spans.map((span) => getComputedStyle(span).color);
  const ratios = inks.map(luminance).flatMap((a) => grounds.map((b) => Math.max(a / b, b / a)));
  return [Math.min(...ratios), new Set(inks).size];
}"""
LEVELS = ("00", "40", "80", "c0", "ff")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_any_colour_can_be_read(scheme, visit, duel):
    colours = [r + g + b for r in LEVELS for g in LEVELS for b in LEVELS]
    prose = " ".join(f"[color={colour}]x[/color]" for colour in colours)
    play(duel, Ada={"move": "rest", "prose": prose}, Bram="rest")

    page = visit(f"/embed/duels/{duel.pk}/", color_scheme=scheme)

    contrast, different = page.locator(".prose .tinted").evaluate_all(LEAST_CONTRAST)
    assert contrast >= 4.5
    assert different > len(colours) / 3


def test_spoilers_open_without_javascript(visit, duel):
    prose = "She has ||the key||.\n\n[spoiler=Her plan]Run.[/spoiler]"
    play(duel, Ada={"move": "rest", "prose": prose}, Bram="rest")
    page = visit(f"/embed/duels/{duel.pk}/", java_script_enabled=False)
    expect(page.get_by_text("the key")).to_be_hidden()
    expect(page.get_by_text("Run.")).to_be_hidden()

    page.get_by_label("Show the spoiler").press("Space")
    page.get_by_text("Spoiler: Her plan").click()

    expect(page.get_by_text("the key")).to_be_visible()
    expect(page.get_by_text("Run.")).to_be_visible()
