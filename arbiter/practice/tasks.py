from celery import shared_task

from arbiter.practice import services


@shared_task(name="arbiter.practice.tasks.clear_away")
def delete_old_duels() -> None:
    services.delete_old_duels()
