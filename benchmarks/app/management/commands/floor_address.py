from typing import Any

from django.core.management import BaseCommand

from arbiter.live.templatetags.live import live_address


class Command(BaseCommand):
    help = "Print the path of the socket on which the floor's push arrives."
    requires_system_checks = []

    def handle(self, **options: Any) -> str:
        return live_address("floor")
