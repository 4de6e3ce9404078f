from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from arbiter.accounts.models import User
from arbiter.archives.chronicle.importing import import_chronicle
from rules.core.refusals import Refused


class Command(BaseCommand):
    help = "Make a new chronicle from an exported one, of any size."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--owner", required=True, help="a username on this site")

    def handle(self, *, file: Path, owner: str, **options: Any) -> None:
        user = User.objects.filter(username__iexact=owner).first()
        if user is None:
            raise CommandError(f"Nobody here is called “{owner}”.")
        try:
            with file.open("rb") as stream:
                result = import_chronicle(stream=stream, owner=user, is_limited=False)
        except OSError as error:
            raise CommandError(f"The file cannot be read: {error.strerror}.") from None
        except Refused as refused:
            raise CommandError(str(refused)) from None
        counts = f"Sheets: {len(result.sheets)}. Duels: {len(result.duels)}."
        self.stdout.write("\n".join([f"Imported “{result.chronicle}”. {counts}", *result.remarks]))
