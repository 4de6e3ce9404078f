"""A whole site in either mode. In production mode it runs docker-compose.yml's own commands."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import httpx
import yaml

from rig.processes import HOST, Process, free_port, wait_until
from rig.services import Services, services

CHECKOUT = Path(__file__).resolve().parents[1]
PROGRAMS = Path(sys.executable).parent
INHERITED = ("HOME", "LANG", "PATH", "TMPDIR")


def status_of(url: str) -> int | None:
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False, verify=False, timeout=15).status_code
    return None


def compose_command(service: str) -> list[str]:
    compose = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())
    return shlex.split(compose["services"][service]["command"])


@dataclass
class Site:
    folder: Path
    env: dict[str, str]
    stack: ExitStack
    programs: Path = PROGRAMS
    services: Services | None = None
    urls: list[str] = field(default_factory=list)
    processes: dict[str, list[Process]] = field(default_factory=dict)

    @property
    def url(self) -> str:
        return self.urls[0]

    @property
    def logs(self) -> str:
        return "".join(each.output for kind in self.processes.values() for each in kind)

    @property
    def exited(self) -> list[Process]:
        return [each for each in chain(*self.processes.values()) if each.running.poll() is not None]

    @property
    def processor_seconds(self) -> float:
        backends = [self.services.postgres, self.services.redis] if self.services else []
        return sum(each.processor_seconds for each in chain(backends, *self.processes.values()))

    def run(self, program: str, *arguments: str | Path) -> str:
        command = [self.programs / program, *arguments]
        done = subprocess.run(
            command, cwd=self.folder, env=self.env, capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def start(self, kind: str, program: str, *arguments: str) -> Process:
        peers = self.processes.setdefault(kind, [])
        log = self.folder / f"{kind}-{len(peers) + 1}.log"
        process = Process([self.programs / program, *arguments], log, self.env)
        if kind == "web":
            port = free_port()
            self.urls.append(url := f"http://{HOST}:{port}")
            process.command = [*process.command, "--host", HOST, "--port", str(port)]
            process.is_ready = lambda: status_of(f"{url}/healthz") == 200
        peers.append(self.stack.enter_context(process))
        return process

    def wait_until_ready(self) -> None:
        wait_until(lambda: status_of(f"{self.url}/readyz") == 200, "the workers", seconds=90)


@contextmanager
def blank_site(env: Mapping[str, str] = {}, programs: Path = PROGRAMS) -> Iterator[Site]:
    """A data folder of its own, and none of the caller's settings. Nothing runs yet."""
    with tempfile.TemporaryDirectory(prefix="duelarcane-site-") as folder, ExitStack() as stack:
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        own = {**inherited, "DUELARCANE_DATA": f"{folder}/data", **env}
        yield Site(Path(folder), own, stack, programs)


@contextmanager
def embedded_site(env: Mapping[str, str] = {}, programs: Path = PROGRAMS) -> Iterator[Site]:
    with blank_site(env, programs) as site:
        site.start("web", "duelarcane", "serve")
        yield site


@contextmanager
def production_site(
    env: Mapping[str, str] = {}, webs: int = 1, workers: int = 1, programs: Path = PROGRAMS
) -> Iterator[Site]:
    env = {"LOG_LEVEL": "info", **env}  # as in the compose file
    with services() as running, blank_site({**running.env, **env}, programs) as site:
        site.services = running
        site.run(*compose_command("migrate"))
        for kind, count in {
            "worker": workers,
            "bot-worker": 1,
            "slow-worker": 1,
            "scheduler": 1,
            "web": webs,
        }.items():
            for _ in range(count):
                site.start(kind, *compose_command(kind))
        site.wait_until_ready()
        yield site
