import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import transaction

from arbiter.accounts.models import User
from arbiter.api.tokens import issue_token
from arbiter.chronicles.models import Chronicle, Role
from arbiter.duels.models import Seat
from arbiter.duels.services.resolving import resolve_step
from arbiter.duels.services.sealing import seal_order
from arbiter.duels.services.starting import arrange_duel
from arbiter.keys import new_key
from benchmarks.clients import OPTIONS, SYSTEM, order_for


class Command(BaseCommand):
    help = "Start public duels between new players, and print their addresses and tokens."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("count", type=int)
        parser.add_argument("--rounds", type=int, default=0, help="how many to play first")

    def handle(self, *, count: int, rounds: int, **options: Any) -> None:
        chronicle = Chronicle.objects.create(name="The proving ground")
        duels = [create_duel(chronicle, rounds) for _ in range(count)]
        self.stdout.write(json.dumps(duels))


@transaction.atomic
def create_duel(chronicle: Chronicle, rounds: int) -> dict[str, Any]:
    players = [User.objects.create_user(new_key()[:12]) for _ in range(2)]
    for player in players:
        chronicle.memberships.create(user=player, role=Role.PLAYER)
    seats = [
        Seat(player=player, name=name, sheet_data={})
        for player, name in zip(players, ("Ada", "Bram"), strict=True)
    ]
    duel = arrange_duel(chronicle=chronicle, system=SYSTEM, seats=seats, options=OPTIONS)
    for step in range(1, rounds + 1):
        for seat in seats:
            seal_order(seat=seat, step=step, content=order_for(step), by=seat.player)
        resolve_step(duel_id=duel.pk)
    return {
        "id": duel.pk,
        "tokens": [issue_token(user=player, name="benchmark") for player in players],
    }
