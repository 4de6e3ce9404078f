"""HTML, for the preview of a post, the widget and the feed."""

from collections.abc import Iterable, Sequence
from html import escape

from django.utils.safestring import SafeString, mark_safe

from arbiter.forums.posts.document import Block, Paragraph, Passage
from arbiter.forums.posts.writer import Writer
from arbiter.prose.html import HtmlProse
from arbiter.prose.tree import Mark, Spoiler, Style
from arbiter.prose.writer import ProseWriter


def _each(element: str, parts: Iterable[str], attributes: str = "") -> str:
    return "".join(f"<{element}{attributes}>{part}</{element}>" for part in parts)


class Html(Writer):
    prose = HtmlProse()
    has_tables = has_folds = True

    def page(self, blocks: Iterable[Block]) -> SafeString:
        return mark_safe("\n".join(map(self.write, blocks)))

    def write(self, block: Block) -> str:
        written = super().write(block)
        return f"<p>{written}</p>" if isinstance(block, Paragraph) else written

    def bold(self, text: str) -> str:
        return f"<strong>{text}</strong>"

    def italic(self, text: str) -> str:
        return f"<em>{text}</em>"

    def link(self, text: str, url: str) -> str:
        return f'<a href="{escape(url)}">{text}</a>'

    def picture(self, url: str, alt: str) -> str:
        return f'<p><img src="{escape(url)}" alt="{self.text(alt)}" loading="lazy"></p>'

    def heading(self, text: str, *, major: bool) -> str:
        return _each("h2" if major else "h3", [text])

    def divider(self) -> str:
        return "<hr>"

    def passage(self, passage: Passage) -> str:
        byline = self.write(passage.byline) if passage.speaker or passage.note else ""
        return f'<div class="prose">{byline}{self.prose.write(passage.prose)}</div>'

    def bullets(self, items: Sequence[str]) -> str:
        return f"<ul>{_each('li', items)}</ul>"

    def fold(self, label: str, body: str) -> str:
        return f"<details><summary>{label}</summary>{body}</details>"

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        head = _each("th", header, ' scope="col"')
        body = _each("tr", (_each("td", row) for row in rows))
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


class PreviewProse(HtmlProse):
    def __init__(self, forum: ProseWriter) -> None:
        self.styles, self.max_quote_depth = forum.styles, forum.max_quote_depth
        self.can_centre = forum.can_centre

    def spoiler(self, spoiler: Spoiler) -> str:
        can_hide = Style.SPOILER in self.styles
        return super().spoiler(spoiler) if can_hide else ProseWriter.spoiler(self, spoiler)


class Preview(Html):
    """Shows only the blocks and styles that one forum has."""

    def __init__(self, forum: Writer) -> None:
        self.forum, self.has_folds = forum, forum.has_folds
        self.prose = PreviewProse(forum.prose)

    def write(self, block: Block) -> str:
        is_shown = isinstance(block, Passage) or self.forum.write(block)
        return super().write(block) if is_shown else ""


class FeedProse(HtmlProse):
    """A feed reader has none of our style sheets, so a spoiler in a line is labelled."""

    styles = HtmlProse.styles - {Style.SPOILER}
    can_centre = False

    def marked(self, mark: Mark, body: str) -> str:
        if mark.style is Style.COLOUR:
            return f'<span style="color: {mark.value}">{body}</span>'
        return super().marked(mark, body)


class Feed(Html):
    prose = FeedProse()
