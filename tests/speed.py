"""A pytest plugin, loaded before all others: runs folders in parallel and named files at once."""

import os
import sys
from pathlib import Path

import pytest

# Many images set PYTHONDONTWRITEBYTECODE, and every run would compile every library again.
sys.dont_write_bytecode = False

MAX_WORKERS = 8  # each takes one of Redis's 16 databases
MAX_FILES_IN_ONE_PROCESS = 8
SLOW_FOLDERS = {"benchmarks", "processes", "releases"}


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """A worker takes seconds to start, which a few test files do not repay."""
    paths = {Path(argument.partition("::")[0]) for argument in config.args}
    is_few = len(paths) <= MAX_FILES_IN_ONE_PROCESS and all(path.is_file() for path in paths)
    return 0 if is_few else min(os.cpu_count() or 1, MAX_WORKERS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever starts workers, a server or a browser is slow without saying so."""
    for item in items:
        if "workers" in item.fixturenames or item.path.parent.name in SLOW_FOLDERS:
            item.add_marker(pytest.mark.slow)
