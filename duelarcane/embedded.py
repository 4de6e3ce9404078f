"""Real Celery workers and Celery's scheduler, as threads of the web server's process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery.exceptions import WorkerShutdown
from celery.signals import beat_init

from duelarcane.celery import app
from duelarcane.scheduler import Scheduler

# A worker for each. Two are slow, so that one long simulation does not hold up the email.
QUEUES = ("rounds", "bots", "slow", "slow")
TIMEOUT = 10  # seconds, for a worker to start or to finish its last task


class WorkerThread(threading.Thread):
    def __init__(self, queue: str) -> None:
        super().__init__(name=f"worker-{queue}", daemon=True)
        self.queue = queue
        self.is_ready = threading.Event()
        self.consumer: Any = None

    def run(self) -> None:
        # Built here, because building a worker closes its thread's database connection.
        app.WorkController(
            hostname=f"{self.queue}@embedded",
            queues=[self.queue],
            pool="solo",
            concurrency=1,
            use_eventloop=False,  # Celery has only one loop to a process
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
            ready_callback=self._on_ready,
        ).start()

    def _on_ready(self, consumer: Any) -> None:
        self.consumer = consumer
        self.is_ready.set()

    def stop_after_this_task(self) -> None:
        def stop() -> None:
            raise WorkerShutdown

        self.consumer.call_soon(stop)


@contextmanager
def workers() -> Iterator[None]:
    started = []
    try:
        for queue in QUEUES:
            # One at a time: Celery keeps the choice of queues on the app, which they all share.
            worker = WorkerThread(queue)
            worker.start()
            if not worker.is_ready.wait(TIMEOUT):
                raise ConnectionError("The workers cannot reach the broker. Is Redis running?")
            started.append(worker)
        yield
    finally:
        for worker in started:
            worker.stop_after_this_task()
        for worker in started:
            worker.join(TIMEOUT)


@contextmanager
def scheduler() -> Iterator[None]:
    should_stop = threading.Event()

    def run() -> None:
        beat = Scheduler(app)
        beat_init.send(sender=beat)
        while not should_stop.wait(beat.tick()):
            pass

    thread = threading.Thread(target=run, name="scheduler", daemon=True)
    thread.start()
    try:
        yield
    finally:
        should_stop.set()
        thread.join(TIMEOUT)
