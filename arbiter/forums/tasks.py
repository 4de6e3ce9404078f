from celery import shared_task

from arbiter.forums.deliveries import services


@shared_task(name="arbiter.forums.tasks.deliver")
def deliver(destination_id: int) -> None:
    services.send_next(destination_id=destination_id)


@shared_task(name="arbiter.forums.tasks.wake_deliveries")
def wake_deliveries() -> None:
    services.wake_overdue()


@shared_task(name="arbiter.forums.tasks.trim_delivery_log")
def trim_delivery_log() -> None:
    services.trim_log()
