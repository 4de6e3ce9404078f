"""The forums that a post can be written for."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from arbiter.forums.posts import bbcode, markdown
from arbiter.forums.posts.document import Document
from arbiter.forums.posts.splitting import split
from arbiter.forums.posts.writer import Writer

USUAL_FORMAT = "bbcode"
SMALLEST_LIMIT = 500
MAX_LIMIT = 10_000_000


def _characters(post: str) -> int:
    """The strictest count: an emoji is two, and so is a line end once a browser has sent it."""
    return len(post.encode("utf-16-le")) // 2 + post.count("\n")


def _bytes(post: str) -> int:
    return len(post.encode()) + post.count("\n")


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    label: str | Promise
    writer: Writer
    limit: int | None
    measure: Callable[[str], int] = _characters

    def posts(self, document: Document, *, limit: int | None = None) -> list[str]:
        """The document as one post or, past the forum's limit or the one given, as several."""
        most = max(limit, SMALLEST_LIMIT) if limit else self.limit
        return split(document, self.writer, lambda post: not most or self.measure(post) <= most)


FORMATS = {
    each.name: each
    for each in (
        Format("phpbb", "phpBB", bbcode.BBCode(), 60_000),
        Format("mybb", "MyBB", bbcode.MyBB(), 65_535, _bytes),  # the size of its database column
        Format("guild", "RoleplayerGuild", bbcode.RoleplayerGuild(), 150_000),
        Format("xenforo", "XenForo", bbcode.XenForo(), 10_000),
        Format("bbcode", _("Other BBCode"), bbcode.BBCode(), 10_000),
        Format("discourse", "Discourse", markdown.Discourse(), 32_000),
        Format("reddit", "Reddit", markdown.Reddit(), 10_000),
        Format("discord", "Discord", markdown.Discord(), 2_000),
        Format("text", _("Plain text"), Writer(), None),
    )
}
