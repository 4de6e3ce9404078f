"""A writer's prose in BBCode. No words of theirs go in an attribute, where none can be inert."""

from django.utils.translation import gettext as _

from arbiter.forums.posts import inert
from arbiter.prose.tree import Mark, Quote, Spoiler, Style
from arbiter.prose.writer import ProseWriter, caption, opened, spoiler_label

_TAGS = {
    Style.BOLD: "b",
    Style.ITALIC: "i",
    Style.UNDERLINE: "u",
    Style.STRUCK: "s",
    Style.COLOUR: "color",
    Style.LINK: "url",
}


def tag(name: str, body: str, attribute: str = "") -> str:
    return f"[{name}={attribute}]{body}[/{name}]" if attribute else f"[{name}]{body}[/{name}]"


class BBCodeProse(ProseWriter):
    """Writes prose as BBCode, using only the tags that every forum has."""

    styles = frozenset(_TAGS) - {Style.STRUCK}
    shows_pictures = True
    max_quote_depth = 3  # phpBB's default

    def escape(self, text: str) -> str:
        return inert.in_bbcode(text)

    def marked(self, mark: Mark, body: str) -> str:
        if mark.style is Style.LINK and body == self.escape(mark.value):
            return tag("url", mark.value)
        return tag(_TAGS[mark.style], body, mark.value)

    def picture(self, url: str, description: str) -> str:
        return tag("img", url)

    def quote(self, quote: Quote) -> str:
        return tag("quote", self.blocks(opened(quote)))


class MyBBProse(BBCodeProse):
    styles = frozenset(_TAGS)
    can_centre = True

    def scene_break(self) -> str:
        return "[hr]"

    def centred(self, body: str) -> str:
        return tag("align", body, "center")


class XenForoProse(BBCodeProse):
    styles = frozenset(Style)
    can_centre = True

    def marked(self, mark: Mark, body: str) -> str:
        return self.hide(body) if mark.style is Style.SPOILER else super().marked(mark, body)

    def spoiler(self, spoiler: Spoiler) -> str:
        hidden = self.hide(self.blocks(spoiler.blocks))
        label = caption(spoiler_label(spoiler), Mark(Style.BOLD))
        return f"{self.block(label)}\n{hidden}" if spoiler.title else hidden

    def centred(self, body: str) -> str:
        return tag("center", body)

    def hide(self, body: str) -> str:
        return tag("spoiler", body)


class GuildProse(XenForoProse):
    def scene_break(self) -> str:
        return "[hr]"

    def hide(self, body: str) -> str:
        return tag("hider", body, _("Spoiler"))
