from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from arbiter.accounts.models import Block, User
from arbiter.api.models import Token
from arbiter.broadcasts import send_after_commit
from arbiter.chronicles.models import Membership
from arbiter.duels.models import Duel, Step
from arbiter.duels.signals import duel_changed
from arbiter.live import groups
from arbiter.live.pushes import push
from arbiter.live.story_pushes import push_comment, push_story
from arbiter.story.models import Comment, Narration
from arbiter.story.signals import story_changed, talk_changed


@receiver(duel_changed)
def push_change(duel: Duel, steps: Sequence[Step], **kwargs: Any) -> None:
    # A push that fails costs nothing: clients notice the gap and catch up.
    transaction.on_commit(lambda: push(duel, steps), robust=True)


@receiver(story_changed)
def push_story_change(
    duel: Duel, step: int, number: int, narration: Narration | None, **kwargs: Any
) -> None:
    push_story(duel, step, number, narration)


@receiver(talk_changed)
def push_talk_change(
    comment: Comment, numbers: Mapping[str, int], is_removed: bool, **kwargs: Any
) -> None:
    push_comment(comment, numbers, is_removed=is_removed)


@receiver([post_save, post_delete], sender=Membership)
@receiver([post_save, post_delete], sender=Block)
@receiver(post_delete, sender=Token)
def recheck_holder(instance: Membership | Block | Token, **kwargs: Any) -> None:
    _recheck(instance.user_id)


@receiver([post_save, post_delete], sender=User)
def recheck_account(instance: User, **kwargs: Any) -> None:
    _recheck(instance.pk)


@receiver(user_logged_out)
def close_on_logout(request: Any, user: User | None, **kwargs: Any) -> None:
    # The session still stands when this signal is sent, so a recheck could pass.
    if user:
        message = {"type": "session.end", "session": request.session.session_key}
        send_after_commit(groups.user_group(user.pk), message)


def _recheck(user_id: int) -> None:
    send_after_commit(groups.user_group(user_id), {"type": "access.recheck"})
