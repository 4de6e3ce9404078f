"""Talk out of character, and whispers."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.listings import impartial_storytellers
from arbiter.permissions import Can, may
from arbiter.story.models import MAX_TALK_LENGTH, Comment
from arbiter.story.selectors.talk import whisper_seats
from arbiter.story.services.notifying import notify_of_comment
from arbiter.story.services.writing import announce_comment, authorship, clean_text, lock_story
from arbiter.visitors import Visitor
from rules.core.refusals import Refused

MAX_COMMENTS = 20_000  # in one duel, as are the two below
MAX_COMMENTS_EACH = 2_000
MAX_SPECTATOR_COMMENTS = 5_000  # so that a crowd cannot use up the duelists' room


@transaction.atomic
def say(
    *,
    duel: Duel,
    by: Visitor,
    text: str,
    whisper: Seat | None = None,
    unless_said_since: datetime | None = None,
) -> Comment:
    """Add to a duel's talk. With `whisper`, only that seat and the storytellers can read it.

    `unless_said_since` is for trying again when an earlier try may have gone through.
    """
    text = clean_text(text, MAX_TALK_LENGTH)
    if whisper:
        _check_whisper(duel, by, whisper)
    lock_story(duel)
    author, role = authorship(by, duel), _role(by, duel)
    if unless_said_since:
        since = duel.comments.filter(created_at__gte=unless_said_since)
        if said := since.filter(text=text, whisper_seat=whisper, **author).last():
            return said
    _check_room(duel, author, role)
    comment = duel.comments.create(
        text=text,
        name=str(by.user or by.seat_in(duel)),
        role=role,
        whisper_seat=whisper,
        whisper_player_id=whisper.player_id if whisper else None,
        whisper_guest_key_hash=whisper.guest_key_hash if whisper else "",
        **author,
    )
    announce_comment(comment)
    notify_of_comment(comment)
    return comment


def _check_whisper(duel: Duel, by: Visitor, seat: Seat) -> None:
    if seat not in whisper_seats(by, duel):
        raise Refused(_("A whisper is between a storyteller and a player."), field="whisper")
    if not may(by, Can.SEE_SECRETS, duel) and not impartial_storytellers(duel):
        raise Refused(_("No storyteller stands outside this duel to hear you."), field="whisper")


def _role(visitor: Visitor, duel: Duel) -> Comment.Role:
    if may(visitor, Can.SEE_SECRETS, duel):
        return Comment.Role.STORYTELLER
    return Comment.Role.DUELIST if visitor.seat_in(duel) else Comment.Role.SPECTATOR


def _check_room(duel: Duel, author: dict[str, Any], role: Comment.Role) -> None:
    limits = [(Q(), MAX_COMMENTS), (Q(**author), MAX_COMMENTS_EACH)]
    if role == Comment.Role.SPECTATOR:
        limits.append((Q(role=role), MAX_SPECTATOR_COMMENTS))
    if any(duel.comments.filter(which).count() >= limit for which, limit in limits):
        raise Refused(_("This duel's talk has no room for more from you."))
