"""What a board's administrator pastes once, and the tags that its members can then use."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from arbiter.forums.shareables import WIDGET_SIZE


@dataclass(frozen=True, slots=True)
class Snippet:
    board: str
    where: str
    fields: dict[str, str]  # what to paste, under the board's own label for each field


def snippets_for(origin: str) -> list[Snippet]:
    """What each forum's administrator pastes in to add a `[duel]` tag.

    A tag's code can hold only letters, digits, `-` and `_`, so it cannot leave its address.
    """
    return [
        Snippet(
            "phpBB",
            _("In the Administration Control Panel: Posting, BBCodes, Add a new BBCode."),
            {
                "BBCode usage": "[duel]{IDENTIFIER}[/duel]",
                "HTML replacement": _frame("{IDENTIFIER}", origin),
            },
        ),
        Snippet(
            "MyBB",
            _("In the Admin CP: Configuration, MyCode, Add New MyCode. Any title will do."),
            {
                "Regular Expression": r"\[duel\]([0-9a-z_-]+)\[/duel\]",
                "Replacement": _frame("$1", origin),
            },
        ),
        Snippet(
            "XenForo",
            _("In the admin control panel: Content, BB code media sites, Add BB code media site."),
            {
                "Media site ID": "duel",
                "Site title": "Duel Arcane",
                "Match URLs": f"{origin.partition('://')[2]}/embed/{{id:alphanum}}/",
                "Embed template": _frame("{$id}", origin),
            },
        ),
        Snippet(
            "Discourse",
            _("In Admin, Settings: add this address to the list."),
            {"allowed iframes": f"{origin}/embed/"},
        ),
    ]


def tags_for(code: str, origin: str) -> dict[str, str]:
    """The tag for each board. Discourse has no custom tags, but keeps a frame that it allows."""
    width, height = WIDGET_SIZE
    frame = f'<iframe src="{origin}/embed/{code}/" width="{width}" height="{height}"></iframe>'
    return {
        "phpBB, MyBB": f"[duel]{code}[/duel]",
        "XenForo": f"[MEDIA=duel]{code}[/MEDIA]",
        "Discourse": frame,
    }


def _frame(code: str, origin: str) -> str:
    width, height = WIDGET_SIZE
    return (
        f'<iframe src="{origin}/embed/{code}/" title="Duel Arcane" width="{width}"'
        f' height="{height}" loading="lazy" style="border:0;max-width:100%"></iframe>'
    )
