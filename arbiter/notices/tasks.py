from celery import shared_task

from arbiter.notices.following import tell_duel_followers
from arbiter.notices.last_calls import follow_all_last_calls
from arbiter.notices.outbox import send_due_notices
from arbiter.notices.push.sending import send_due_pushes
from arbiter.notices.services import trim_notices


@shared_task(name="arbiter.notices.tasks.send_emails")
def send_notices() -> None:
    send_due_notices()
    send_due_pushes()


@shared_task(name="arbiter.notices.tasks.forget_old_notices")
def forget_old_notices() -> None:
    trim_notices()


@shared_task(name="arbiter.notices.tasks.tell_followers")
def tell_followers(duel_id: int) -> None:
    tell_duel_followers(duel_id=duel_id)


@shared_task(name="arbiter.notices.tasks.tell_of_last_calls")
def tell_of_last_calls() -> None:
    follow_all_last_calls()
