"""Moves each draft's prose to a column of its own, and records who wrote it against which seal."""

from typing import Any

from django.db import migrations


def split_drafts(apps: Any, schema_editor: Any) -> None:
    sealed = apps.get_model("duels", "Order").objects.filter(played_in=None, withdrawn_at=None)
    for draft in apps.get_model("duels", "Draft").objects.select_related("seat").iterator():
        typed = (draft.typed or {}).pop("prose", None)
        ordered = (draft.order or {}).pop("prose", None)
        prose = "".join(typed) if typed else ordered
        draft.prose = prose.replace("\r\n", "\n") if isinstance(prose, str) else ""
        draft.author_id, draft.guest_key_hash = draft.seat.player_id, draft.seat.guest_key_hash
        order = sealed.filter(seat=draft.seat).first()
        draft.seal, draft.version = order.commitment if order else "", "first"
        draft.save(update_fields=_CHANGED)


_CHANGED = ["typed", "order", "prose", "author", "guest_key_hash", "seal", "version"]


class Migration(migrations.Migration):
    dependencies = [("duels", "0003_kept_drafts")]

    operations = [migrations.RunPython(split_drafts)]
