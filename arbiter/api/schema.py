from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from arbiter.api.errors import ErrorSerializer
from arbiter.permissions import Can

ERRORS = {
    "400": "Refused: the input, or the rules.",
    "401": "This needs a valid token.",
    "403": "You may not do this.",
    "404": "There is no such thing, or you may not see it.",
    "409": "Too late: the duel has moved on.",
    "415": "The body must be JSON.",
    "422": "This Idempotency-Key was used for a different request.",
    "429": "Too many requests.",
}
KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Any text. A repeat of this call with the same key gets the first answer again.",
)
SEAT = OpenApiParameter("seat", description="Its name, if you play several seats of the duel.")


class Schema(AutoSchema):
    """Documents the errors that any route can answer with, and the header that any write takes."""

    def get_override_parameters(self) -> list[Any]:
        is_for_seat = getattr(self.view, "actions", {}).get(self.method) is Can.FIGHT
        return [
            *super().get_override_parameters(),
            *([] if self.method == "GET" else [KEY]),
            *([SEAT] if is_for_seat else []),
        ]

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        errors = {
            code: self._get_response_for_code(OpenApiResponse(ErrorSerializer, text), code)  # type: ignore[no-untyped-call]
            for code, text in ERRORS.items()
        }
        return errors | super()._get_response_bodies(direction)
