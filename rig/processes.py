"""Child processes that a test can stop, kill and start again."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import psutil

HOST = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition: Callable[[], object], what: str, *, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.02)


@dataclass
class Process:
    """A program that can be stopped, killed and started again. It leads a process group."""

    command: Sequence[str | Path]
    log: Path
    env: Mapping[str, str] | None = None
    is_ready: Callable[[], bool] = lambda: True
    user: str | None = None
    stop_signal: int = signal.SIGTERM
    running: subprocess.Popen[bytes] = field(init=False)

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def output(self) -> str:
        return self.log.read_text()

    @property
    def megabytes(self) -> float:
        return psutil.Process(self.running.pid).memory_info().rss / 2**20

    @property
    def processor_seconds(self) -> float:
        """Processor time used by the process and by its children, running or ended."""
        leader, seconds = psutil.Process(self.running.pid), 0.0
        for process in leader, *leader.children():
            with suppress(psutil.NoSuchProcess):
                used = process.cpu_times()
                seconds += used.user + used.system + used.children_user + used.children_system
        return seconds

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.running = subprocess.Popen(
                self.command,
                cwd=self.log.parent,
                env=self.env,
                user=self.user,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_until(lambda: self.running.poll() is not None or self.is_ready(), self.log.stem)
        if self.running.returncode is not None:
            raise RuntimeError(f"{self.log.stem} did not start:\n{self.output}")

    def stop(self) -> None:
        self.running.send_signal(self.stop_signal)
        with suppress(subprocess.TimeoutExpired):
            self.running.wait(15)
        self.kill()

    def kill(self) -> None:
        if self.running.poll() is None:
            os.killpg(self.running.pid, signal.SIGKILL)
            self.running.wait()
