from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.test import Client

from arbiter.accounts.models import User


class Command(BaseCommand):
    help = "Print the key of a new session for each of a duel's players."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("duel", type=int)

    def handle(self, *, duel: int, **options: Any) -> None:
        for player in User.objects.filter(seats__duel=duel).order_by("pk"):
            browser = Client()
            browser.force_login(player)
            self.stdout.write(browser.session.session_key)
