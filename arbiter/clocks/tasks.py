from celery import shared_task

from arbiter.clocks import enforcing
from arbiter.operations.health import is_web_server_silent


@shared_task(name="arbiter.clocks.tasks.tick")
def tick() -> None:
    """Time counts only while players can reach the site and a worker can resolve their orders."""
    if is_web_server_silent():
        return
    enforcing.note_that_site_is_up()
    for duel_id in enforcing.duels_to_look_at():
        enforce.delay(duel_id)


@shared_task(name="arbiter.clocks.tasks.enforce")
def enforce(duel_id: int) -> None:
    if enforcing.has_been_up_lately():
        enforcing.enforce(duel_id=duel_id)
