"""What a destination's answer means for the delivery."""

import json
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.utils.translation import gettext as _

from arbiter.forums.deliveries import outgoing
from arbiter.prose.characters import one_line

MIN_WAIT, USUAL_WAIT, MAX_WAIT = 1, 30, 3_600  # seconds


class Next(Enum):
    GO_ON = auto()
    WAIT = auto()  # for a rate limit, which is nobody's failure
    RETRY = auto()
    DROP = auto()  # this post will never be taken, but the next one may be
    STOP = auto()  # no post will be, until a storyteller mends the destination


@dataclass(frozen=True, slots=True)
class Result:
    next: Next
    words: str
    wait: float = 0


def attempt(outgoing_request: outgoing.OutgoingRequest) -> Result:
    try:
        answer = outgoing.post(outgoing_request)
    except outgoing.Unreachable as error:
        return Result(
            Next.STOP if isinstance(error, outgoing.Forbidden) else Next.RETRY, str(error)
        )
    status = answer.status
    if 200 <= status < 300:
        return Result(Next.GO_ON, f"HTTP {status}")
    if status == 429:
        return Result(Next.WAIT, _("HTTP 429: asked to slow down."), _asked_wait(answer))
    if 300 <= status < 400:
        return Result(Next.STOP, _("HTTP %d: it has moved. Enter its new address.") % status)
    words = ": ".join(filter(None, [f"HTTP {status}", _complaint(answer)]))
    if status in (401, 403, 404, 410):
        return Result(Next.STOP, words)
    return Result(Next.RETRY if status >= 500 or status == 408 else Next.DROP, words)


def _asked_wait(answer: outgoing.Answer) -> float:
    """The shorter of the two, because older versions of Discord's API count in milliseconds."""
    waits = []
    for asked in (_fields(answer).get("retry_after", ""), answer.headers.get("Retry-After", "")):
        with suppress(TypeError, ValueError, OverflowError):
            waits.append(min(MAX_WAIT, max(MIN_WAIT, float(asked))))
    return min(waits, default=USUAL_WAIT)


def _complaint(answer: outgoing.Answer) -> str:
    """Discord gives a `message`, and Discourse a list of `errors`."""
    match _fields(answer):
        case {"message": str(words)} | {"errors": [str(words), *_]}:
            return one_line(words.encode(errors="replace").decode())[:200]
    return ""


def _fields(answer: outgoing.Answer) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(answer.body), dict):
            return fields
    return {}
