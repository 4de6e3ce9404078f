import json
from typing import Any

from django.core.management import BaseCommand

from arbiter.duels.models import Duel
from arbiter.duels.selectors.scripts import script_of
from rules.core.refusals import Refused
from rules.core.verification import verify


class Command(BaseCommand):
    help = "Print each duel's stored steps, narration and talk, and what verifying it finds."
    requires_system_checks = []

    def handle(self, **options: Any) -> str:
        return json.dumps({duel.pk: stored_steps(duel) for duel in Duel.objects.all()})


def stored_steps(duel: Duel) -> dict[str, Any]:
    steps = [
        {
            "number": step.number,
            "fingerprint": step.fingerprint,
            "commitments": [order.commitment for order in step.orders.all()],
        }
        for step in duel.steps.prefetch_related("orders")
    ]
    writings = [each.text for each in (*duel.narrations.all(), *duel.comments.all())]
    return {"steps": steps, "writings": writings, "flaw": flaw_in(duel)}


def flaw_in(duel: Duel) -> str | None:
    try:
        verify(script_of(duel))
    except Refused as refused:
        return str(refused)
    return None
