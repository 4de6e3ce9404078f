"""Log formatters that keep sealed orders out of the log.

An exception's message often quotes the data that caused it, so errors are logged by type and
place. Only errors about the installation, such as a refused connection, keep their message.
"""

import json
import logging
import re
import sys
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, ImproperlyConfigured
from django.db import InterfaceError, OperationalError
from django.template import TemplateDoesNotExist, TemplateSyntaxError
from kombu.exceptions import OperationalError as BrokerError
from redis import ConnectionError as RedisError

INSTALLATION_ERRORS = (
    BrokerError,
    DisallowedHost,
    ImportError,
    ImproperlyConfigured,
    InterfaceError,
    NameError,
    OperationalError,
    OSError,
    RedisError,
    TemplateDoesNotExist,
    TemplateSyntaxError,
)
TASK_DATA = {"args", "kwargs", "exc", "return_value", "traceback"}  # in Celery's own lines
LINK_KEY = re.compile(r"\b[0-9a-f]{32}\b")


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = entry_for(record)
        line = "{time} {level} {logger}: {message}".format_map(entry)
        return "\n".join([line, *entry.get("error", ())])


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(entry_for(record), default=str)


def entry_for(record: logging.LogRecord) -> dict[str, Any]:
    """A log record as the fields of one JSON line.

    Of its extra attributes only `fields` is kept, since others hold requests and arguments.
    """
    entry = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        "message": LINK_KEY.sub("KEY", _message(record)),
        **getattr(record, "fields", {}),
    }
    if record.exc_info and record.exc_info[1]:
        entry["error"] = list(_trace(record.exc_info[1]))
    return entry


def _message(record: logging.LogRecord) -> str:
    arguments: Any
    if isinstance(record.args, dict):
        arguments = {k: "…" if k in TASK_DATA else _safe(v) for k, v in record.args.items()}
    else:
        arguments = tuple(map(_safe, record.args or ()))
    message = str(_safe(record.msg))
    # Celery and asyncio say what happened in one line, and then quote what they were handling.
    return (message % arguments if arguments else message).strip().partition("\n")[0]


def _safe(value: object) -> object:
    if not isinstance(value, BaseException):
        return value
    name = type(value).__name__
    return f"{name}: {value}" if settings.DEBUG or _concerns_installation(value) else name


def _concerns_installation(error: BaseException) -> bool:
    # Not imported here: a site on SQLite never loads psycopg, and may lack the library it needs.
    psycopg = sys.modules.get("psycopg")
    return isinstance(error, (*INSTALLATION_ERRORS, getattr(psycopg, "OperationalError", ())))


def _trace(error: BaseException) -> Iterator[str]:
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    for each in reversed(chain):
        for frame in traceback.extract_tb(each.__traceback__):
            yield f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}'
        yield str(_safe(each))
