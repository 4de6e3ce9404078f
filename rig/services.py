"""A PostgreSQL and a Redis that last for one run, on free ports and in a temporary folder.

python -m rig.services COMMAND...    runs a command with their URLs set
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psycopg
import redis

from rig.processes import HOST, Process, free_port


class NotInstalled(Exception):
    pass


@dataclass(frozen=True)
class Services:
    postgres: Process
    redis: Process
    env: dict[str, str]


def program(name: str) -> Path:
    # Debian keeps PostgreSQL's server programs off the PATH.
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default="")
    if not found:
        raise NotInstalled(f"{name} is not installed")
    return Path(found)


@contextmanager
def services() -> Iterator[Services]:
    with tempfile.TemporaryDirectory(prefix="duelarcane-services-") as folder:
        cache, redis_url = _redis(Path(folder))
        database, database_url = _postgres(Path(folder))
        with database, cache:
            yield Services(database, cache, {"DATABASE_URL": database_url, "REDIS_URL": redis_url})


def _postgres(folder: Path) -> tuple[Process, str]:
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    if user:
        shutil.chown(folder, user)
    data, port = folder / "postgres", free_port()
    subprocess.run(
        [program("initdb"), data, "-U", "arcane", "-E", "UTF8", "--auth=trust", "--no-sync"],
        env={"LC_ALL": "C.UTF-8"},
        cwd=folder,
        user=user,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    url = f"postgres://arcane@{HOST}:{port}/postgres"
    process = Process(
        [program("postgres"), "-D", data, "-h", HOST, "-p", str(port), "-k", folder],
        folder / "postgres.log",
        is_ready=partial(_postgres_answers, url),
        user=user,
        stop_signal=signal.SIGINT,  # does not wait for clients to leave
    )
    return process, url


def _redis(folder: Path) -> tuple[Process, str]:
    port = free_port()
    url = f"redis://{HOST}:{port}/0"
    process = Process(
        [program("redis-server"), "--bind", HOST, "--port", str(port), "--save", ""],
        folder / "redis.log",
        is_ready=partial(_redis_answers, url),
    )
    return process, url


def _postgres_answers(url: str) -> bool:
    with suppress(psycopg.OperationalError), psycopg.connect(url):
        return True
    return False


def _redis_answers(url: str) -> bool:
    with suppress(redis.ConnectionError), redis.Redis.from_url(url) as client:
        return client.ping()
    return False


def main() -> None:
    with services() as running:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | running.env))


if __name__ == "__main__":
    main()
