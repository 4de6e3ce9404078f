from celery import shared_task

from arbiter.archives import services


@shared_task(name="arbiter.archives.tasks.run_import")
def run_import(import_id: int) -> None:
    services.run_import(import_id=import_id)


@shared_task(name="arbiter.archives.tasks.sweep")
def sweep() -> None:
    services.sweep_imports()
