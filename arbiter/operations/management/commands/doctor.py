from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from arbiter.operations.addresses import site_address
from arbiter.operations.doctor import examine
from arbiter.operations.findings import Verdict
from arbiter.operations.proxy import ORIGIN

MARKS = {Verdict.GOOD: "ok", Verdict.WARNING: "WARN", Verdict.BAD: "FAIL"}


class Command(BaseCommand):
    help = "Check a running site's address, proxy, websockets, scheduler, mail and disk."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", nargs="?", help="by default, SITE_URL or where `serve` is")

    def handle(self, *, address: str | None, **options: Any) -> None:
        address = (address or site_address()).strip().rstrip("/").lower()
        if not ORIGIN.fullmatch(address):
            raise CommandError("The address must look like https://duels.example.org")
        failures = 0
        for topic, finding in examine(address):
            self.stdout.write(f"{MARKS[finding.verdict]:5} {topic}: {finding.text}")
            if finding.line:
                self.stdout.write(f"          {finding.line}")
            failures += finding.verdict == Verdict.BAD
        if failures:
            raise CommandError(f"Checks failed: {failures}.")
