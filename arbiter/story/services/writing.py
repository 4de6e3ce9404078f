"""What every kind of writing shares: its text's limits, its author, and telling the readers."""

from typing import Any

from django.utils.translation import gettext as _

from arbiter.duels.models import Duel
from arbiter.story import signals
from arbiter.story.models import Comment, Narration, Sequence
from arbiter.visitors import Visitor
from rules.core.refusals import Refused


def clean_text(text: str, max_length: int) -> str:
    """The text as it is stored. A line break counts once, however the browser sent it."""
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise Refused(_("Write something first."), field="text")
    if len(text) > max_length:
        message = _("This is %(length)d characters long, and the limit is %(limit)d.")
        raise Refused(message % {"length": len(text), "limit": max_length}, field="text")
    return text


def authorship(visitor: Visitor, duel: Duel) -> dict[str, Any]:
    """The fields of a `Writing` that say who wrote it."""
    seat = None if visitor.user else visitor.seat_in(duel)
    return {"author": visitor.user, "guest_key_hash": seat.guest_key_hash if seat else ""}


def lock_story(duel: Duel) -> None:
    """Make the duel's other writers wait until this transaction ends. Orders do not wait."""
    _locked_sequence(duel, Sequence.PUBLIC)


def announce_story(duel: Duel, step: int, new: Narration | None = None) -> None:
    number = _advance(duel, Sequence.PUBLIC)
    signals.story_changed.send(Duel, duel=duel, step=step, number=number, narration=new)


def announce_comment(comment: Comment, *, is_removed: bool = False) -> None:
    numbers = {audience: _advance(comment.duel, audience) for audience in _audiences(comment)}
    signals.talk_changed.send(
        Duel, duel=comment.duel, comment=comment, is_removed=is_removed, numbers=numbers
    )


def _audiences(comment: Comment) -> list[str]:
    if (seat := comment.whisper_seat) is None:
        return [Sequence.PUBLIC]
    then = (comment.whisper_player_id, comment.whisper_guest_key_hash)
    has_same_holder = then == (seat.player_id, seat.guest_key_hash)
    return [Sequence.STORYTELLERS, *([str(seat.pk)] if has_same_holder else [])]


def _advance(duel: Duel, audience: str) -> int:
    sequence = _locked_sequence(duel, audience)
    sequence.number += 1
    sequence.save(update_fields=["number"])
    return sequence.number


def _locked_sequence(duel: Duel, audience: str) -> Sequence:
    return Sequence.objects.select_for_update().get_or_create(duel=duel, audience=audience)[0]
