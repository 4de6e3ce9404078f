from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from arbiter.accounts.models import User
from arbiter.notices.models import Kind, Mute, Notice

# Two players who are both at the table need no email for every round, nor for every line.
MOVE_EMAIL_DELAY = timedelta(minutes=2)
EMAIL_DELAYS: dict[str, timedelta] = {
    Kind.MOVE: MOVE_EMAIL_DELAY,
    Kind.WHISPER: MOVE_EMAIL_DELAY,
    Kind.STORY: timedelta(minutes=10),
    Kind.TALK: timedelta(minutes=10),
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
) -> None:
    """Tell each user, or user id, once of the occasion that `key` names."""
    email_at = timezone.now() + EMAIL_DELAYS.get(kind, timedelta())
    ids = {user.pk if isinstance(user, User) else user for user in users if user}
    notices = (
        Notice(user_id=pk, kind=kind, key=key, text=text, url=url, due_at=due_at, email_at=email_at)
        for pk in sorted(ids)
    )
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def dismiss_notices(users: Iterable[int | None], key_prefix: str) -> None:
    """Mark as read, and cancel the emails of, notices that are no longer true."""
    unread = Notice.objects.filter(user__in=[pk for pk in users if pk], is_read=False)
    unread.filter(key__startswith=key_prefix).update(is_read=True, email_at=None)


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
