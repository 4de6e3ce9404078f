"""Runs a request the first time that it comes, and answers its repeats from storage."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.operations.storage import is_write_failure
from arbiter.pages.models import Submission
from arbiter.pages.repeats import answers
from arbiter.pages.repeats.keys import RequestKey, key_of

MAX_WAIT_SECONDS = 15  # for the first request to finish
POLL_SECONDS = 0.05
MAX_ANSWER_BYTES = 2_000_000  # a larger answer is a download, which is made again
ABANDONED_AFTER = timedelta(minutes=2)  # with no answer by then, its server has died
# A download leaves its page open, so a later press of the same button asks for a fresh file.
DOWNLOAD_KEPT_FOR = timedelta(minutes=1)

_INTERRUPTED = "interrupted_since"  # an attribute of the request


class AnswerRepeatsMiddleware:
    """Gives a request that is sent twice its first answer, and does not carry it out again.

    Place it above the session, CSRF and policy middleware, whose headers it must keep too.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        key = key_of(request)
        return self._answer_once(request, key) if key else self.get_response(request)

    def _answer_once(self, request: HttpRequest, key: RequestKey) -> HttpResponseBase:
        give_up_at = time.monotonic() + MAX_WAIT_SECONDS
        while True:
            try:
                submission, is_first = Submission.objects.get_or_create(
                    key_hash=key.hash, defaults={"content_hash": key.content_hash}
                )
            except DatabaseError as error:
                return self._without_storage(request, error)
            if is_first:
                return self._run(request, key, submission)
            is_same = submission.content_hash == key.content_hash
            if key.is_chosen_by_sender and not is_same:
                detail = _("This Idempotency-Key was used for a different request.")
                return JsonResponse({"detail": detail}, status=422)
            age = timezone.now() - submission.received_at
            if submission.answer and is_same:
                answer = answers.unpack(key, request, submission.answer)
                if answer is None:
                    return self.get_response(request)
                if not _is_old_download(key, answer, age):
                    return answer
            if submission.answer or age > ABANDONED_AFTER:
                setattr(
                    request, _INTERRUPTED, None if submission.answer else submission.received_at
                )
                submission.delete()  # the form is sent anew on purpose, or nobody will answer
            elif time.monotonic() > give_up_at:
                return _still_running(key)
            else:
                time.sleep(POLL_SECONDS)

    def _without_storage(self, request: HttpRequest, error: DatabaseError) -> HttpResponseBase:
        if not is_write_failure(error):
            raise error  # the request may be a repeat, so it must not run unchecked
        return self.get_response(request)  # which will meet the full disk, and explain it

    def _run(
        self, request: HttpRequest, key: RequestKey, submission: Submission
    ) -> HttpResponseBase:
        with connection.execute_wrapper(writes := _WriteDetector()):
            response = self.get_response(request)
        own = Submission.objects.filter(pk=submission.pk)
        # A request that changed nothing, was refused or failed can simply be tried again.
        if (
            writes.has_written
            and response.status_code < 400
            and isinstance(response, HttpResponse)
            and len(response.content) <= MAX_ANSWER_BYTES
        ):
            own.update(answer=answers.pack(key, request, response))
        elif writes.has_written and response.status_code >= 500 and key.is_chosen_by_sender:
            # It may have failed after its commit, so its repeat is told of it.
            own.update(received_at=submission.received_at - ABANDONED_AFTER)
        else:
            own.delete()
        return response


def interrupted_since(request: HttpRequest) -> datetime | None:
    """If an earlier try at this request broke off, a time from which it may have taken effect."""
    return getattr(request, _INTERRUPTED, None)


class _WriteDetector:
    """A wrapper for `connection.execute_wrapper` that notes whether any query wrote."""

    has_written = False

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        self.has_written |= sql.startswith(("INSERT", "UPDATE", "DELETE"))
        return execute(sql, *arguments)


def _is_old_download(key: RequestKey, answer: HttpResponse, age: timedelta) -> bool:
    is_download = "Content-Disposition" in answer
    return is_download and not key.is_chosen_by_sender and age > DOWNLOAD_KEPT_FOR


def _still_running(key: RequestKey) -> HttpResponse:
    headers = {"Retry-After": str(MAX_WAIT_SECONDS)}
    if key.is_chosen_by_sender:
        detail = _("The first request with this Idempotency-Key is still running.")
        return JsonResponse({"detail": detail}, status=409, headers=headers)
    return HttpResponse(render_to_string("pages/still_running.html"), status=409, headers=headers)
