"""Whether a forum's readers could open the site's links. Some forums refuse those they cannot."""

from dataclasses import replace
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from arbiter.forums.posts.document import Block, Document, Footer, Picture

LOCAL_ENDINGS = (".localhost", ".local", ".localdomain", ".lan", ".internal", ".home.arpa")


def may_link_to(origin: str) -> bool:
    return settings.ALWAYS_LINK_IN_POSTS or _is_public(urlsplit(origin).hostname or "")


def why_no_links(origin: str) -> str:
    """A sentence that says why posts have no links to this site, or "" if they have them."""
    reason = _(
        "Posts have no links or pictures from this site, because %(address)s is not a public "
        "address: a forum’s readers could not open them, and some forums refuse them."
    )
    return "" if may_link_to(origin) else reason % {"address": origin}


def for_readers(document: Document, origin: str) -> Document:
    """The document, without the site's links and pictures if its address is not public."""
    if may_link_to(origin):
        return document
    return [_unlinked(block) for block in document if not isinstance(block, Picture)]


def _is_public(host: str) -> bool:
    try:
        return ip_address(host).is_global
    except ValueError:
        is_machine_name = "." not in host and host == urlsplit(settings.SITE_URL).hostname
        return not (is_machine_name or f".{host}".endswith(LOCAL_ENDINGS))


def _unlinked(block: Block) -> Block:
    if not isinstance(block, Footer):
        return block
    return replace(block, line=[span for span in block.line if not span.url and span.text != "·"])
