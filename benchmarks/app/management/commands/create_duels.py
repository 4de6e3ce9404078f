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
from benchmarks.posts import post_of


class Command(BaseCommand):
    help = "Start public duels between new players, and print their addresses and tokens."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("count", type=int)
        parser.add_argument("--rounds", type=int, default=0, help="how many to play first")
        parser.add_argument("--fighters", type=int, default=2)
        parser.add_argument("--words", type=int, default=0, help="in each post, if not a few")

    def handle(self, *, count: int, rounds: int, fighters: int, words: int, **_: Any) -> None:
        chronicle = Chronicle.objects.create(name="The proving ground")
        duels = [create_duel(chronicle, rounds, fighters, words) for _ in range(count)]
        self.stdout.write(json.dumps(duels))


@transaction.atomic
def create_duel(
    chronicle: Chronicle, rounds: int, fighters: int = 2, words: int = 0
) -> dict[str, Any]:
    players = [User.objects.create_user(new_key()[:12]) for _ in range(fighters)]
    for player in players:
        chronicle.memberships.create(user=player, role=Role.PLAYER)
    seats = [
        Seat(player=player, name=f"Fighter {number}", sheet_data={})
        for number, player in enumerate(players, start=1)
    ]
    duel = arrange_duel(chronicle=chronicle, system=SYSTEM, seats=seats, options=OPTIONS)
    for step in range(1, rounds + 1):
        for seat in seats:
            order = order_for(step) if fighters == 2 else {}  # among more, a bolt needs a target
            prose = {"prose": post_of(words, (step, seat.name))} if words else {}
            seal_order(seat=seat, step=step, content=order | prose, by=seat.player)
        resolve_step(duel_id=duel.pk)
    return {
        "id": duel.pk,
        "tokens": [issue_token(user=player, name="benchmark") for player in players],
    }
