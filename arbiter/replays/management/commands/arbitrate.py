"""Plays duel scripts with no database or server."""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from arbiter.files import script_at
from arbiter.forums.posts.document import Document
from arbiter.forums.posts.duels import duel_post, step_post
from arbiter.forums.posts.formats import FORMATS, SMALLEST_LIMIT
from arbiter.forums.posts.lengths import Length
from arbiter.forums.reports import reports_of, versus
from rules.core.playback import play
from rules.core.refusals import Refused
from rules.core.script import Script


class Command(BaseCommand):
    help = "Plays duel scripts and prints what happened: for a person, a forum or a program."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a duel script; - is stdin")
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", help="one line of JSON for each file")
        output.add_argument(
            "--format", choices=FORMATS, type=str.lower, default="text", help="the forum's markup"
        )
        parser.add_argument(
            "--step", metavar="N", help="post one step alone: its number in the script, or 'last'"
        )
        parser.add_argument(
            "--length",
            choices=Length.values,
            type=str.lower,
            default=Length.EVERYTHING.value,
            help="the story alone, with its results, or with every sum and rule",
        )
        parser.add_argument(
            "--limit",
            type=int,
            metavar="N",
            help=f"the longest post that your forum takes, {SMALLEST_LIMIT} or more",
        )
        parser.add_argument(
            "--any-size", action="store_true", help="lift the limits on a file that you trust"
        )

    def handle(self, *, files: list[str], **options: Any) -> None:
        if options["limit"] is not None and options["limit"] < SMALLEST_LIMIT:
            raise CommandError(f"--limit must be {SMALLEST_LIMIT} or more.")
        failures = sum(not self._arbitrate(file, options) for file in files)
        if failures:
            raise CommandError(f"{failures} of {len(files)} could not be played.")

    def _arbitrate(self, file: str, options: dict[str, Any]) -> bool:
        try:
            script = script_at(file, is_limited=not options["any_size"])
            if options["json"]:
                self.stdout.write(json.dumps(play(script).answer()))
            else:
                forum = FORMATS[options["format"]]
                document = _document(script, options["step"], Length(options["length"]))
                self._print(forum.posts(document, limit=options["limit"]))
        except Refused as refused:
            if options["json"]:
                self.stdout.write(json.dumps({"error": str(refused)}))
            else:
                self.stderr.write(FORMATS["text"].writer.text(f"{file}: {refused}"))
            return False
        return True

    def _print(self, posts: list[str]) -> None:
        for number, post in enumerate(posts, start=1):
            if len(posts) > 1:
                self.stdout.write(f"✂ Post {number} of {len(posts)} ✂\n\n")
            self.stdout.write(f"{post}\n\n")


def _document(script: Script, step: str | None, length: Length) -> Document:
    playback = play(script)
    reports = list(reports_of(playback))
    title = script.title or versus(reports[0].board)
    if step is None:
        return duel_post(title, reports, length=length)
    # Step 0 is the start. A step of the script brings its rulings with it.
    sizes = [1, *map(len, playback.steps)]
    numbers = {"last": len(sizes) - 1} | {str(number): number for number in range(len(sizes))}
    if (number := numbers.get(step.lower())) is None:
        raise Refused(f"There is no step “{step}”. Choose 0 to {numbers['last']}, or last.")
    chosen = reports[sum(sizes[:number]) :][: sizes[number]]
    return [block for each in chosen for block in step_post(title, each, length=length)]
