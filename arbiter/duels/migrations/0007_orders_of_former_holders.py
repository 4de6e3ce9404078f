from typing import Any

from django.db import migrations
from django.db.models import F


def mark_orders(apps: Any, schema_editor: Any) -> None:
    """An order that a player sealed is a former holder's if someone else has the seat now."""
    orders = apps.get_model("duels", "Order").objects
    own = orders.filter(source="player", sealed_by__isnull=False)
    own.exclude(sealed_by=F("seat__player")).update(is_by_former_holder=True)


class Migration(migrations.Migration):
    dependencies = [("duels", "0006_returned_orders")]

    operations = [migrations.RunPython(mark_orders, migrations.RunPython.noop)]
