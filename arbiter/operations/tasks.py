from typing import Any

from celery import shared_task
from celery.signals import beat_init
from django.core.management import call_command

from arbiter.liveness import record_sign_of_life


@shared_task(name="arbiter.operations.tasks.check_in")
def check_in() -> None:
    """Record a sign of life for each queue.

    Sent by the scheduler, through the broker, to a worker: if it runs, all three are alive.
    """
    record_sign_of_life(queue="rounds")
    check_in_among_bots.delay()
    check_in_slowly.delay()


@shared_task(name="arbiter.operations.tasks.check_in_among_bots")
def check_in_among_bots() -> None:
    record_sign_of_life(queue="bots")


@shared_task(name="arbiter.operations.tasks.check_in_slowly")
def check_in_slowly() -> None:
    record_sign_of_life(queue="slow")


@shared_task(name="arbiter.operations.tasks.forget_expired_sessions")
def forget_expired_sessions() -> None:
    call_command("clearsessions")


@beat_init.connect
def check_in_at_once(**kwargs: Any) -> None:
    check_in.delay()
