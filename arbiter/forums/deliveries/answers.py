"""What a destination's answer means for the delivery."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from arbiter import outgoing
from arbiter.prose.characters import one_line

MIN_WAIT, USUAL_WAIT, MAX_WAIT = 1, 30, 3_600  # seconds
MAX_COMPLAINT_LENGTH = 280


class Next(Enum):
    GO_ON = auto()
    WAIT = auto()  # for a rate limit, which is nobody's failure
    RETRY = auto()
    DROP = auto()  # this post is refused, but the next one may be taken
    STOP = auto()  # no post will be, until a storyteller mends the destination


@dataclass(frozen=True, slots=True)
class Result:
    next: Next
    words: str
    wait: float = 0
    status: int = 0
    fields: dict[str, Any] = field(default_factory=dict)  # of an answer in JSON


def attempt(outgoing_request: outgoing.OutgoingRequest) -> Result:
    try:
        answer = outgoing.post(outgoing_request)
    except outgoing.Unreachable as error:
        return Result(
            Next.STOP if isinstance(error, outgoing.Forbidden) else Next.RETRY, str(error)
        )
    status, fields = answer.status, _fields(answer)
    if 200 <= status < 300:
        return Result(Next.GO_ON, f"HTTP {status}", status=status, fields=fields)
    if status == 429:
        return Result(Next.WAIT, _("HTTP 429: asked to slow down."), _asked_wait(answer))
    if 300 <= status < 400:
        return Result(Next.STOP, _("HTTP %d: it has moved. Enter its new address.") % status)
    words = ": ".join(filter(None, [f"HTTP {status}", _complaint(fields)]))
    if status >= 500 or status == 408:
        return Result(Next.RETRY, words, status=status)
    is_gone = status in (401, 403, 404, 410)
    return Result(Next.STOP if is_gone else Next.DROP, words, status=status, fields=fields)


def _asked_wait(answer: outgoing.Answer) -> float:
    """The shorter of the two, because older versions of Discord's API count in milliseconds."""
    waits = []
    for asked in (_fields(answer).get("retry_after", ""), answer.headers.get("Retry-After", "")):
        with suppress(TypeError, ValueError, OverflowError):
            waits.append(min(MAX_WAIT, max(MIN_WAIT, float(asked))))
    return min(waits, default=USUAL_WAIT)


def _complaint(fields: dict[str, Any]) -> str:
    words = " ".join(_sentences(fields)).encode(errors="replace").decode()
    return Truncator(one_line(words[: 2 * MAX_COMPLAINT_LENGTH])).chars(MAX_COMPLAINT_LENGTH)


def _sentences(fields: dict[str, Any]) -> Iterator[str]:
    """Discord gives a `message` and `errors` for each field, and Discourse a list of `errors`."""
    if isinstance(message := fields.get("message"), str):
        yield message
    match fields.get("errors"):
        case list(errors):
            yield from (each for each in errors if isinstance(each, str))
        case dict(errors):
            for error in errors.values():
                match error:
                    case {"_errors": [{"message": str(words)}, *_]}:
                        yield f"({words})"


def _fields(answer: outgoing.Answer) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(answer.body), dict):
            return fields
    return {}
