"""What is logged, and in which format."""

import logging

from django.core.exceptions import ImproperlyConfigured

from duelarcane.settings.environment import REDIS_URL, env

_format = env.str("LOG_FORMAT", "").lower() or ("json" if REDIS_URL else "text")
if _format not in {"json", "text"}:
    raise ImproperlyConfigured("LOG_FORMAT must be text or json.")
_level = env.str("LOG_LEVEL", "").upper() or "WARNING"
if _level not in logging.getLevelNamesMapping():
    raise ImproperlyConfigured("LOG_LEVEL must be debug, info, warning or error.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "duelarcane.logs.JsonFormatter"},
        "text": {"()": "duelarcane.logs.TextFormatter"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _format}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Only our own level can be lowered: libraries log whole messages when they debug.
        "arbiter": {"level": _level},
        "django": {"handlers": [], "level": "ERROR"},
    },
}
