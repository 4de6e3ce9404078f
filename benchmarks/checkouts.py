"""The code that is measured: this checkout, or another commit in a temporary folder."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from rig.sites import CHECKOUT, PROGRAMS, Site, embedded_site, production_site

MODES = {"embedded": embedded_site, "production": production_site}
INSTRUMENTS = ("benchmarks", "rig")


@dataclass(frozen=True)
class Checkout:
    name: str
    folder: Path
    programs: Path

    @property
    def env(self) -> dict[str, str]:
        return {
            "DJANGO_SETTINGS_MODULE": "benchmarks.app.settings",
            "PYTHONPATH": str(self.folder),
            "RATE_LIMIT_SCALE": "1000",
        }

    def site(self, mode: str = "embedded", **env: str) -> AbstractContextManager[Site]:
        return MODES[mode](self.env | env, programs=self.programs)

    def run_python(self, code: str) -> str:
        command = [self.programs / "python", "-c", code]
        return subprocess.check_output(command, cwd=self.folder, text=True)


HERE = Checkout("this checkout", CHECKOUT, PROGRAMS)


@contextmanager
def checked_out(commit: str) -> Iterator[Checkout]:
    """A commit with the libraries of its own lock, and with today's benchmarks in place of its."""
    with tempfile.TemporaryDirectory(prefix="duelarcane-commit-") as temporary:
        folder, archive = Path(temporary, "source"), Path(temporary, "source.tar")
        subprocess.run(["git", "archive", "--output", archive, commit], cwd=CHECKOUT, check=True)
        shutil.unpack_archive(archive, folder)
        for package in INSTRUMENTS:
            shutil.rmtree(folder / package, ignore_errors=True)
            shutil.copytree(CHECKOUT / package, folder / package)
        venv = folder / ".venv"
        subprocess.run(
            ["uv", "sync", "--frozen", "--quiet", "--python", sys.executable],
            cwd=folder,
            env=os.environ | {"UV_PROJECT_ENVIRONMENT": str(venv)},
            check=True,
        )
        yield Checkout(commit, folder, venv / "bin")
