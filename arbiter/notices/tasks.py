from celery import shared_task

from arbiter.notices.emails import send_due_emails
from arbiter.notices.services import trim_notices


@shared_task(name="arbiter.notices.tasks.send_emails")
def send_emails() -> None:
    send_due_emails()


@shared_task(name="arbiter.notices.tasks.forget_old_notices")
def forget_old_notices() -> None:
    trim_notices()
