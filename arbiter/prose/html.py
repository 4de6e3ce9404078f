"""Writes prose for the site's own pages, which allow no inline style and no outside picture."""

from html import escape

from django.utils.translation import gettext as _

from arbiter.prose.colours import colour_classes
from arbiter.prose.tree import Mark, Quote, Spoiler, Style
from arbiter.prose.writer import ProseWriter, spoiler_label

# In a new tab, since the page may be a widget in a frame, or hold words that are not yet saved.
_OUTSIDE = 'target="_blank" rel="nofollow ugc noreferrer"'
_ELEMENTS = {Style.BOLD: "strong", Style.ITALIC: "em", Style.UNDERLINE: "u", Style.STRUCK: "s"}


class HtmlProse(ProseWriter):
    """Writes prose as HTML for the site's own pages, which `static/css/prose.css` styles."""

    styles = frozenset(Style)
    can_centre = True
    line_break = "<br>\n"
    block_break = ""

    def escape(self, text: str) -> str:
        return escape(text)

    def marked(self, mark: Mark, body: str) -> str:
        match mark.style:
            case Style.LINK:
                return f'<a href="{escape(mark.value)}" {_OUTSIDE}>{body}</a>'
            case Style.COLOUR:
                return f'<span class="tinted {colour_classes(mark.value)}">{body}</span>'
            case Style.SPOILER:  # a checkbox opens by touch and by keyboard, with no script
                box = f'<input type="checkbox" aria-label="{escape(_("Show the spoiler"))}">'
                return f'<label class="spoiler">{box}<span>{body}</span></label>'
            case style:
                return f"<{_ELEMENTS[style]}>{body}</{_ELEMENTS[style]}>"

    def paragraph(self, body: str) -> str:
        return f"<p>{body}</p>\n"

    def scene_break(self) -> str:
        return "<hr>\n"

    def quote(self, quote: Quote) -> str:
        credit = f"<cite>{escape(quote.title)}</cite>\n" if quote.title else ""
        return f"<blockquote>\n{credit}{self.blocks(quote.blocks)}</blockquote>\n"

    def spoiler(self, spoiler: Spoiler) -> str:
        summary = f"<summary>{escape(spoiler_label(spoiler))}</summary>"
        return f"<details>{summary}\n{self.blocks(spoiler.blocks)}</details>\n"

    def centred(self, body: str) -> str:
        return f'<div class="centred">\n{body}</div>\n'
