from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import connection, transaction
from django.db.models import Field, JSONField, QuerySet

from arbiter.chronicles.models import Chronicle
from arbiter.clocks.models import Clock
from arbiter.duels.models import Duel, Order, Seat, Step
from arbiter.duels.services.ruling import concede
from benchmarks.app.management.commands.create_duels import create_duel

COPIED = (Duel, Seat, Step, Order, Clock)
STRIDE = 100_000  # between the ids of one copy and the next; more rows than a benchmark makes


class Command(BaseCommand):
    help = "Store copies of a finished duel: every row and index entry, with the JSON left empty."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("count", type=int)

    def handle(self, *, count: int, **options: Any) -> None:
        duel = create_duel(Chronicle.objects.create(name="The archive"), rounds=1)["id"]
        concede(seat=Seat.objects.filter(duel=duel)[0])
        with transaction.atomic():
            copy(Duel.objects.filter(pk=duel), count)
            copy(Seat.objects.filter(duel=duel), count)
            copy(Step.objects.filter(duel=duel), count)
            copy(Clock.objects.filter(duel=duel), count)
            copy(Order.objects.filter(seat__duel=duel), count)
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":  # as its autovacuum would have, over the years
                cursor.execute("VACUUM ANALYZE")
                cursor.execute("CHECKPOINT")


def copy(rows: QuerySet[Any], count: int) -> None:
    quote, meta = connection.ops.quote_name, rows.model._meta
    columns = {quote(field.column): value_of(field) for field in meta.concrete_fields}
    ids = ", ".join(map(str, rows.values_list("pk", flat=True)))
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies(n) AS"
            f" (SELECT CAST(1 AS bigint) UNION ALL SELECT n + 1 FROM copies WHERE n < {count})"
            f" INSERT INTO {meta.db_table} ({', '.join(columns)})"
            f" SELECT {', '.join(columns.values())}"
            f" FROM copies CROSS JOIN {meta.db_table} WHERE id IN ({ids})"
        )


def value_of(field: Field[Any, Any]) -> str:
    column = connection.ops.quote_name(field.column)
    if field.primary_key or field.related_model in COPIED:
        return f"{column} + n * {STRIDE}"
    return "'{}'" if isinstance(field, JSONField) else column
