from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from functools import reduce
from operator import or_

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arbiter.accounts.models import User
from arbiter.duels.models import Duel
from arbiter.notices.models import Kind, Mute, Notice

# Two players who are both at the table need no email for every round, nor for every line.
MOVE_DELAY = timedelta(minutes=2)
SENDING_DELAYS: dict[str, timedelta] = {
    Kind.MOVE: MOVE_DELAY,
    Kind.WHISPER: MOVE_DELAY,
    Kind.STORY: timedelta(minutes=10),
    Kind.TALK: timedelta(minutes=10),
    Kind.FOLLOWED: timedelta(minutes=10),
}
KEPT_FOR = timedelta(days=180)


def notify(
    users: Iterable[User | int | None],
    kind: str,
    key: str,
    text: str,
    url: str,
    *,
    due_at: datetime | None = None,
    duel: Duel | None = None,
    replaces: str = "",
) -> None:
    """Tell each user, or user id, once of the occasion that `key` names.

    Their other notices whose keys begin with `replaces` are retracted.
    """
    ids = sorted({user.pk if isinstance(user, User) else user for user in users if user})
    if replaces:
        retract(replaces, users=ids, but=key)
    send_at = timezone.now() + SENDING_DELAYS.get(kind, timedelta())
    fields = {"kind": kind, "key": key, "text": text, "url": url, "due_at": due_at, "duel": duel}
    notices = (Notice(user_id=pk, send_at=send_at, **fields) for pk in ids)
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def retract(
    *key_prefixes: str,
    users: Iterable[int | None] | None = None,
    duel: Duel | None = None,
    but: str = "",
) -> None:
    """Take notices that are no longer true out of the inbox and of every channel.

    Give `users` or `duel` where you can: they are indexed, and a key's prefix is not. The notices
    whose key is `but` stay.
    """
    keys = reduce(or_, (Q(key__startswith=prefix) for prefix in key_prefixes), Q(pk__in=[]))
    notices = Notice.objects.filter(keys, is_outdated=False).exclude(key=but)
    if users is not None:
        notices = notices.filter(user__in=[pk for pk in users if pk])
    if duel:
        notices = notices.filter(duel=duel)
    notices.update(is_outdated=True, is_read=True, send_at=None)


def dismiss_notices(users: Iterable[int | None], key_prefix: str) -> None:
    """Mark as read, and do not send, notices whose news these users have seen for themselves."""
    unread = Notice.objects.filter(user__in=[pk for pk in users if pk], is_read=False)
    unread.filter(key__startswith=key_prefix).update(is_read=True, send_at=None)


def notify_unless_unread(
    users: Collection[int], kind: str, topic: str, number: int, text: str, url: str
) -> None:
    """Tell of news on a topic, except those who have yet to read the last notice about it."""
    unread = Notice.objects.filter(user__in=users, is_read=False, key__startswith=topic)
    untold = set(users) - set(unread.values_list("user", flat=True))
    notify(untold, kind, f"{topic}{number}", text, url)


def mark_read(*, user: User) -> None:
    user.notices.filter(is_read=False).update(is_read=True)


def trim_notices() -> None:
    Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


@transaction.atomic
def choose_emails(*, user: User, kinds: Collection[str]) -> None:
    user.mutes.all().delete()
    Mute.objects.bulk_create(
        Mute(user=user, kind=kind) for kind in Kind.values if kind not in kinds
    )


def emailed_kinds(user: User) -> list[str]:
    muted = set(user.mutes.values_list("kind", flat=True))
    return [kind for kind in Kind.values if kind not in muted]
