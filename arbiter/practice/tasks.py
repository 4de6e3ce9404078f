from celery import shared_task

from arbiter.practice import services


@shared_task(name="arbiter.practice.tasks.clear_away")
def clear_away() -> None:
    services.clear_away()
