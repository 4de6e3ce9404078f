"""Database, cache, channel layer and email: inside the process, unless a URL names a server."""

import re
from typing import Any
from urllib.parse import quote

from django.core.exceptions import ImproperlyConfigured

from duelarcane.settings.environment import DATA_DIR, REDIS_URL, env

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_database: dict[str, Any]
if env.str("DATABASE_URL", ""):
    try:
        _database = env.db("DATABASE_URL")
    except ValueError:  # which would quote a part of the password
        _database = {}
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "duelarcane.sqlite3"}

if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _database["ENGINE"] = "duelarcane.sqlite"
    _database["OPTIONS"] = {
        # A transaction that reads first and writes later would fail as "locked" without waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
elif _database.get("ENGINE") == "django.db.backends.postgresql":
    _database["ENGINE"] = "duelarcane.postgres"
    _database["OPTIONS"] = {
        # Under ASGI each request has a thread, and would open a connection, of its own.
        "pool": {
            "min_size": 1,
            "max_size": env.int("DATABASE_POOL_SIZE", 10),
            "timeout": 10,
            "reconnect_timeout": 5,  # or its pause between tries would double, up to minutes
        },
        **_database.get("OPTIONS", {}),
    }
else:
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/DATABASE. "
        "Percent-encode any / ? or # in the password."
    )
DATABASES = {"default": _database}

# A Redis that is down must fail fast: the order is saved, and the sweep does the rest.
REDIS_TIMEOUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}

CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL:
    _cache = {
        "BACKEND": "duelarcane.cache.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"pool_class": "duelarcane.cache.SharedPool", **REDIS_TIMEOUTS},
    }
    CACHES = {"default": _cache, "metrics": _cache}
    CHANNEL_LAYERS = {
        "default": {
            # The list-based layer drops idle sockets and holds a connection for each.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}]},
        }
    }
else:
    _cache = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
    CACHES = {
        "default": {**_cache, "OPTIONS": {"MAX_ENTRIES": 2_000}},
        "metrics": {**_cache, "LOCATION": "metrics"},  # apart, so that pages do not crowd them out
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "duelarcane.layers.ProcessChannelLayer"}}
# Rendered HTML stays in its process: that is quicker, and none outlasts an upgrade.
CACHES["template_fragments"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "fragments",
    "OPTIONS": {"MAX_ENTRIES": 3_000},
}

# The password runs to the last @, so a / ? or # in it need not be percent-encoded.
_email_url = re.sub(
    r"^(smtp[\w+]*://)(.*)@",
    lambda found: f"{found[1]}{quote(found[2], safe='%:')}@",
    env.str("EMAIL_URL", "").strip(),
)
try:
    vars().update(env.email_url_config(_email_url or "consolemail://"))
except (ValueError, ImproperlyConfigured):  # which may quote a part of the password
    raise ImproperlyConfigured(
        "EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587"
    ) from None
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or "Duel Arcane <arbiter@localhost>"
