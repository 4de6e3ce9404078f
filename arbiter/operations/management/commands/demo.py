from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, call_command

from arbiter.operations.demo import services


class Command(BaseCommand):
    help = "Add a chronicle of examples: duels in every game, and a tournament under way."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--remove", action="store_true", help="delete the examples again")

    def handle(self, *, remove: bool, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)  # it may come before `serve`
        self.stdout.write(self.remove() if remove else self.add())

    def add(self) -> str:
        if services.example_chronicle():
            return "The examples are there already. `demo --remove` deletes them."
        self.stdout.write("Bots are fighting the example duels. It takes a few seconds...")
        chronicle = services.add_examples()
        return (
            f"Added the chronicle “{chronicle}”, with {chronicle.duels.count()} duels and a "
            f"tournament.\nOpen {chronicle.get_absolute_url()} on your site to see it."
        )

    def remove(self) -> str:
        chronicle = services.example_chronicle()
        if chronicle is None:
            return "There are no examples to remove."
        services.remove_examples(chronicle=chronicle)
        return "Removed the examples."
