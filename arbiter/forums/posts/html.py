"""HTML, for the preview of a post, the widget and the feed."""

from collections.abc import Iterable, Sequence
from html import escape

from django.utils.safestring import SafeString, mark_safe

from arbiter.forums.posts import inert
from arbiter.forums.posts.document import Block, Paragraph, Quote, Span
from arbiter.forums.posts.writer import Writer
from arbiter.prose import prose_html


def _each(element: str, parts: Iterable[str], attributes: str = "") -> str:
    return "".join(f"<{element}{attributes}>{part}</{element}>" for part in parts)


class Html(Writer):
    """Shows prose letter for letter, as a forum will."""

    has_tables = has_folds = True

    def page(self, blocks: Iterable[Block]) -> SafeString:
        return mark_safe("\n".join(map(self.write, blocks)))

    def write(self, block: Block) -> str:
        written = super().write(block)
        return f"<p>{written}</p>" if isinstance(block, Paragraph) else written

    def escape(self, text: str) -> str:
        return escape(text)

    def bold(self, text: str) -> str:
        return f"<strong>{text}</strong>"

    def italic(self, text: str) -> str:
        return f"<em>{text}</em>"

    def link(self, text: str, url: str) -> str:
        return f'<a href="{escape(url)}">{text}</a>'

    def picture(self, url: str, alt: str) -> str:
        return f'<p><img src="{escape(url)}" alt="{alt}" loading="lazy"></p>'

    def heading(self, text: str, *, major: bool) -> str:
        return _each("h2" if major else "h3", [text])

    def divider(self) -> str:
        return "<hr>"

    def quote(self, speaker: str, paragraphs: Sequence[Sequence[str]]) -> str:
        body = _each("p", ("<br>".join(lines) for lines in paragraphs))
        return f"<blockquote>{speaker}{body}</blockquote>"

    def bullets(self, items: Sequence[str]) -> str:
        return f"<ul>{_each('li', items)}</ul>"

    def fold(self, label: str, body: str) -> str:
        return f"<details><summary>{label}</summary>{body}</details>"

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        head = _each("th", header, ' scope="col"')
        body = _each("tr", (_each("td", row) for row in rows))
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


class Story(Html):
    """Sets prose as the site does, with its emphasis."""

    def write(self, block: Block) -> str:
        if not isinstance(block, Quote):
            return super().write(block)
        text = "\n\n".join("\n".join(lines) for lines in inert.paragraphs(block.text))
        speaker = self.span(Span(block.speaker, bold=True))
        return f"<blockquote>{speaker}{prose_html(text)}</blockquote>"
