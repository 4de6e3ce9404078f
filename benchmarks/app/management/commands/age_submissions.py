from argparse import ArgumentParser
from datetime import datetime
from typing import Any

from django.core.management import BaseCommand
from django.db.models import F

from arbiter.pages.models import Submission
from arbiter.pages.repeats.middleware import ABANDONED_AFTER


class Command(BaseCommand):
    help = "Skip the minutes for which the repeat of a request waits, if its server has died."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("before", type=datetime.fromisoformat)

    def handle(self, *, before: datetime, **options: Any) -> None:
        unanswered = Submission.objects.filter(answer="", received_at__lt=before)
        unanswered.update(received_at=F("received_at") - ABANDONED_AFTER)
