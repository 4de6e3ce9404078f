"""Markdown, as Discourse, Reddit and Discord each read it."""

from collections.abc import Sequence

from arbiter.forums.posts.markdown_prose import DiscordProse, DiscourseProse, RedditProse
from arbiter.forums.posts.writer import Writer
from arbiter.prose.tree import Mark, Style


class Markdown(Writer):
    has_tables = True

    def bold(self, text: str) -> str:
        return self.prose.marked(Mark(Style.BOLD), text)

    def italic(self, text: str) -> str:
        return self.prose.marked(Mark(Style.ITALIC), text)

    def link(self, text: str, url: str) -> str:
        return f"[{text}]({url})"

    def heading(self, text: str, *, major: bool) -> str:
        return f"## {text}" if major else self.bold(text)

    def divider(self) -> str:
        return "---"

    def bullets(self, items: Sequence[str]) -> str:
        return "\n".join(f"- {item}" for item in items)

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        grid = [header, ["---"] * len(header), *rows]
        return "\n".join(f"| {' | '.join(row)} |" for row in grid)


class Reddit(Markdown):
    prose = RedditProse()


class Discourse(Markdown):
    prose = DiscourseProse()


class Discord(Markdown):
    prose = DiscordProse()
    has_tables = False

    def divider(self) -> str:
        return ""
