from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from arbiter.files import script_at
from arbiter.forums.posts.formats import FORMATS
from arbiter.replays.findings import cautions, findings, not_covered
from rules.core.proof import FINGERPRINT_LENGTH
from rules.core.refusals import Refused
from rules.core.verification import verify

inert = FORMATS["text"].writer.text


class Command(BaseCommand):
    help = "Checks a finished duel's export, with no database: seals, dice, the chain and a replay."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the duel's script; - is stdin")
        parser.add_argument(
            "--code",
            action="append",
            default=[],
            help="a fingerprint, seal, seed hash or share of the dice that must be in this duel",
        )

    def handle(self, *, file: str, code: list[str], **options: Any) -> None:
        try:
            verified = verify(script_at(file, is_limited=False))
            meanings = {each: verified.find(each) for each in code}
        except Refused as refused:
            raise CommandError(inert(str(refused))) from None
        if strange := [each for each, meaning in meanings.items() if meaning is None]:
            raise CommandError(f"{strange[0]} is not part of this duel.")
        lines = [
            "Verified.",
            *findings(verified),
            not_covered(),
            *(f"Note: {line}" for line in cautions(verified)),
            *(f"{each} is {meaning}." for each, meaning in meanings.items()),
            *(f"Seed hash: {digest}" for digest in verified.seed_hashes),
            *(f"{seat}'s share of the dice: {share}" for seat, share in verified.entropy),
            f"Last fingerprint: {verified.fingerprints[-1][1][:FINGERPRINT_LENGTH]}",
        ]
        for line in lines:
            self.stdout.write(inert(line))
