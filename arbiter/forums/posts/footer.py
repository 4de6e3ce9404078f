"""How every post ends: its card, and the way back to the site."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from arbiter.forums.posts.document import Block, Footer, Picture, Span


@dataclass(frozen=True, slots=True)
class Links:
    page: str
    card: Picture | None = None
    rules: str = ""  # where the codes that the post cites are explained


def footer(links: Links | None, invitation: str, fingerprint: str = "") -> Iterator[Block]:
    """A post that was made without a server has no links."""
    if links is None:
        return
    if links.card:
        yield links.card
    code = _("Fingerprint %(code)s") % {"code": fingerprint}
    proof = [Span("·"), Span(code, italic=True)] if fingerprint else []
    rules = [Span("·"), Span(_("The rules"), url=links.rules)] if links.rules else []
    yield Footer([Span(invitation, url=links.page), *rules, *proof])
