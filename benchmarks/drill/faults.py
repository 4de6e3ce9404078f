"""The faults of the drill. Each restarts what it stopped, as a supervisor would."""

import time
from collections.abc import Callable

from rig.processes import Process, wait_until
from rig.sites import Site

OUTAGE = 2  # seconds

Fault = Callable[[Site], None]


def kill_a_worker_mid_task(site: Site) -> None:
    data = site.folder / "data"
    (data / "stall").touch()
    wait_until(lambda: any(data.glob("stalled-*")), "a worker to begin a step")
    [mark] = data.glob("stalled-*")
    mark.unlink()
    processes = {each.running.pid: each for kind in site.processes.values() for each in kind}
    _crash(processes[int(mark.name.removeprefix("stalled-"))])


def restart_redis_empty(site: Site) -> None:
    assert site.services
    _crash(site.services.redis)


def kill_a_web_server(site: Site) -> None:
    _crash(site.processes["web"][0])


def restart_postgresql(site: Site) -> None:
    assert site.services
    site.services.postgres.stop()
    time.sleep(OUTAGE)
    site.services.postgres.start()


def _crash(process: Process) -> None:
    process.kill()
    time.sleep(OUTAGE)
    process.start()


# The embedded server is its own worker, so both of its faults are a `kill -9` of the whole site.
FAULTS: dict[str, list[Fault]] = {
    "production": [
        kill_a_worker_mid_task,
        restart_redis_empty,
        kill_a_web_server,
        restart_postgresql,
    ],
    "embedded": [kill_a_worker_mid_task, kill_a_web_server],
}
