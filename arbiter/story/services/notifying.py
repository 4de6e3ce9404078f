"""Notices of narration and talk. None quotes the words, which may yet be hidden or removed."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import gettext as _

from arbiter.accounts.blocks import blockers_of
from arbiter.duels.models import Duel
from arbiter.duels.selectors.listings import impartial_storytellers
from arbiter.notices.models import Kind
from arbiter.notices.services import dismiss_notices, notify_unless_unread
from arbiter.story.models import Comment, Narration


def notify_of_narration(narration: Narration) -> None:
    """Tell the duelists, unless a challenge or a concession tells them already."""
    duel = narration.duel
    if narration.kind == Narration.Kind.CONCESSION or not duel.has_begun:
        return
    text = _("%(who)s has added to the story of %(duel)s.")
    text %= {"who": narration.seat or _("The storyteller"), "duel": duel}
    place = f"?from={narration.step}#narration-{narration.pk}"
    _tell(narration, _players(duel), Kind.STORY, text, place)


def notify_of_comment(comment: Comment) -> None:
    """Tell the other side of a whisper. Of open talk, tell the duelists and storytellers in it."""
    duel = comment.duel
    words = {"who": comment.name, "duel": duel}
    if comment.whisper_seat is None:
        talking = duel.comments.filter(author__in=impartial_storytellers(duel))
        readers = [*_players(duel), *talking.order_by().values_list("author", flat=True).distinct()]
        _tell(comment, readers, Kind.TALK, _("%(who)s is talking in %(duel)s.") % words, "#talk")
        return
    is_answer = comment.role == Comment.Role.STORYTELLER
    readers = [comment.whisper_player_id] if is_answer else [*impartial_storytellers(duel)]
    _tell(comment, readers, Kind.WHISPER, _("%(who)s whispers in %(duel)s.") % words, "#talk")


def _tell(
    writing: Narration | Comment, users: Iterable[int | None], kind: Kind, text: str, place: str
) -> None:
    topic = f"duel {writing.duel_id} {kind} "
    dismiss_notices([writing.author_id], topic)  # whoever answers has read it
    others = {pk for pk in users if pk and pk != writing.author_id}
    if getattr(writing, "role", "") != Comment.Role.STORYTELLER:
        others -= blockers_of(writing.author_id)
    # Without an unlisted duel's key: its readers here need none, and email gets forwarded.
    url = reverse("duels:duel", args=[writing.duel_id]) + place
    notify_unless_unread(others, kind, topic, writing.pk, text, url)


def _players(duel: Duel) -> list[int | None]:
    return [seat.player_id for seat in duel.seats.all()]
