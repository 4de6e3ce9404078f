"""Tells a duel's sockets of its story and talk. A whisper goes to its own readers' groups alone."""

import json
from collections.abc import Mapping

from django.template.loader import render_to_string
from django.utils import timezone

from arbiter.broadcasts import Message, send_after_commit
from arbiter.duels.models import Duel
from arbiter.live import groups
from arbiter.story.models import Comment, Narration, Sequence
from arbiter.story.selectors.story import visible_narration
from arbiter.story.serializers import CommentSerializer, NarrationSerializer


@timezone.override("UTC")  # not the zone of whoever caused the change
def push_story(duel: Duel, step: int, number: int, narration: Narration | None) -> None:
    new = NarrationSerializer(visible_narration([narration])[0]).data if narration else None
    _send(duel, Sequence.PUBLIC, number, {"type": "story", "step": step, "narration": new})


@timezone.override("UTC")
def push_comment(comment: Comment, numbers: Mapping[str, int], *, is_removed: bool) -> None:
    update: Message = {"type": "talk", "is_removed": is_removed, "comment": {"id": comment.pk}}
    if not is_removed:
        html = render_to_string("story/comment.html", {"duel": comment.duel, "comment": comment})
        update |= {"comment": CommentSerializer(comment).data, "html": {"comment": html}}
    author = None if comment.role == Comment.Role.STORYTELLER else comment.author_id
    for audience, number in numbers.items():
        _send(comment.duel, audience, number, update, author)


def _send(
    duel: Duel, audience: str, number: int, update: Message, author: int | None = None
) -> None:
    """A socket whose user has blocked the `author` drops the message."""
    is_public = audience == Sequence.PUBLIC
    text = {
        **update,
        # Every message of a duel has this part, and older clients read it before the type.
        "duel": {"id": duel.pk, "revision": duel.revision, "step": duel.shown},
        "sequence": {"public" if is_public else "whispers": number},
    }
    envelope = {
        "type": "story.update",
        "access": groups.access_digest(duel),
        "audience": audience,
        "number": number,
        "author": author,
        "is_talk": update["type"] == "talk",
        "text": json.dumps(text),
    }
    group = groups.duel_group(duel) if is_public else groups.whisper_group(duel, audience)
    send_after_commit(group, envelope)
