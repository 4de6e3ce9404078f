"""The real settings, on a data folder that lasts for one run, with tasks run on the spot."""

import atexit
import os
import shutil
import tempfile
from urllib.parse import urlsplit

os.environ["DUELARCANE_DATA"] = _data = tempfile.mkdtemp(prefix="duelarcane-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)

# Parallel workers share nothing. pytest-django gives each a database, and this a Redis database.
_worker = os.environ.get("PYTEST_XDIST_WORKER", "").removeprefix("gw")
if _worker and (_redis := os.environ.get("REDIS_URL")):
    os.environ["REDIS_URL"] = urlsplit(_redis)._replace(path=f"/{int(_worker) + 1}").geturl()

from duelarcane.settings import *  # noqa: E402

if DATABASES["default"]["ENGINE"] == "duelarcane.sqlite":
    # A file, because threads cannot share a database in memory as they share a real one.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["OPTIONS"]["options"] = "-c synchronous_commit=off"

if REDIS_URL:  # whose published messages cross databases
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = f"tests{_worker}"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
