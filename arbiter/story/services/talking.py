"""Talk out of character, and whispers."""

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.listings import impartial_storytellers
from arbiter.permissions import Can, may
from arbiter.story.models import MAX_TALK_LENGTH, Comment
from arbiter.story.selectors.talk import whisper_seats
from arbiter.story.services.writing import announce_comment, authorship, clean_text, lock_story
from arbiter.visitors import Visitor
from rules.core.refusals import Refused

MAX_COMMENTS_EACH = 2_000  # by one writer in one duel
MAX_SPECTATOR_COMMENTS = 5_000  # in one duel, so that a crowd cannot use up the duelists' room


@transaction.atomic
def say(*, duel: Duel, by: Visitor, text: str, whisper: Seat | None = None) -> Comment:
    """Add to a duel's talk. With `whisper`, only that seat and the storytellers can read it."""
    text = clean_text(text, MAX_TALK_LENGTH)
    if whisper:
        _check_whisper(duel, by, whisper)
    lock_story(duel)
    author, role = authorship(by, duel), _role(by, duel)
    if duel.comments.filter(**author).count() >= MAX_COMMENTS_EACH or _is_crowded(duel, role):
        raise Refused(_("This duel's talk has no room for more from you."))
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
    return comment


def _check_whisper(duel: Duel, by: Visitor, seat: Seat) -> None:
    if seat not in whisper_seats(by, duel):
        raise Refused(_("A whisper is between a storyteller and a player."), field="whisper")
    if not may(by, Can.RULE, duel) and not impartial_storytellers(duel):
        raise Refused(_("No storyteller stands outside this duel to hear you."), field="whisper")


def _role(visitor: Visitor, duel: Duel) -> Comment.Role:
    if may(visitor, Can.RULE, duel):
        return Comment.Role.STORYTELLER
    return Comment.Role.DUELIST if visitor.seat_in(duel) else Comment.Role.SPECTATOR


def _is_crowded(duel: Duel, role: Comment.Role) -> bool:
    is_spectator = role == Comment.Role.SPECTATOR
    return is_spectator and duel.comments.filter(role=role).count() >= MAX_SPECTATOR_COMMENTS
