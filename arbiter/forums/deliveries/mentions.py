"""The one message that pings anybody: a player who asked to be mentioned when it is their move."""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from arbiter.accounts.selectors import discord_id_to_mention
from arbiter.forums.deliveries.discord_messages import NO_PREVIEWS
from arbiter.forums.posts.document import Span
from arbiter.forums.posts.formats import FORMATS
from arbiter.forums.public_address import may_link_to
from arbiter.notices.models import Kind, Notice
from rules.core.codec import Json


def is_wanted(notice: Notice) -> bool:
    """Whether this says that it is someone's move, as it still is, and they want a mention."""
    if notice.kind != Kind.MOVE or notice.duel_id is None or notice.is_outdated:
        return False
    return bool(discord_id_to_mention(notice.user))


def mention_of(notice: Notice) -> Json:
    duel, player = notice.duel, discord_id_to_mention(notice.user)
    assert duel is not None
    words = _("Your move in %(duel)s: %(title)s.") % {"duel": duel, "title": duel.asking_title}
    line = [Span(words)]
    if may_link_to(settings.SITE_URL):
        editor = f"{settings.SITE_URL}{reverse('duels:duel', args=[duel.pk])}#desk"
        line.append(Span(_("Write it"), url=editor))
    return {
        "content": f"<@{player}> {FORMATS['discord'].writer.line(line)}",
        "allowed_mentions": {"parse": [], "users": [player]},
        "flags": NO_PREVIEWS,
    }
