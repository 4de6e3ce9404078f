import json
from typing import Any

from django.db import models

from arbiter.pacing import give_way


class VerbatimJSONField(models.JSONField):
    """JSON that reads back as it was written.

    PostgreSQL's jsonb sorts keys and rewrites numbers, so a stored duel could play on differently
    from its own script.
    """

    def db_type(self, connection: Any) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value, separators=(",", ":"))

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        give_way()  # these columns are the bulk of a long duel
        return super().from_db_value(value, expression, connection)
