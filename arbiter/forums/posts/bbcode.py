"""BBCode: the tags that every forum has, and those that only some add."""

from collections.abc import Sequence

from arbiter.forums.posts.bbcode_prose import BBCodeProse, GuildProse, MyBBProse, XenForoProse, tag
from arbiter.forums.posts.writer import Writer


class BBCode(Writer):
    prose = BBCodeProse()

    def bold(self, text: str) -> str:
        return tag("b", text)

    def italic(self, text: str) -> str:
        return tag("i", text)

    def link(self, text: str, url: str) -> str:
        return tag("url", text, url)

    def heading(self, text: str, *, major: bool) -> str:
        return tag("b", tag("u", text) if major else text)

    def bullets(self, items: Sequence[str]) -> str:
        return tag("list", "".join(f"\n[*]{item}" for item in items) + "\n")


class MyBB(BBCode):
    prose: BBCodeProse = MyBBProse()

    def divider(self) -> str:
        return "[hr]"


class _Tabled(BBCode):
    has_tables = has_folds = True
    row: str
    cell: str
    spoiler: str

    def fold(self, label: str, body: str) -> str:
        return tag(self.spoiler, body, label)

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        grid = [[self.bold(cell) for cell in header], *rows]
        written = (tag(self.row, "".join(tag(self.cell, cell) for cell in row)) for row in grid)
        return tag("table", "".join(written))


class RoleplayerGuild(_Tabled, MyBB):
    prose = GuildProse()
    row, cell, spoiler = "row", "cell", "hider"


class XenForo(_Tabled):
    prose = XenForoProse()
    row, cell, spoiler = "tr", "td", "spoiler"
