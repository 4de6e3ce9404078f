import errno
import gc
import signal
import socket
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from arbiter.operations import addresses, first_run, storage
from duelarcane import embedded
from duelarcane.data import using_folder
from duelarcane.schema import create_tables
from duelarcane.server import listen, web_server
from duelarcane.settings.environment import DATA_DIR, REDIS_URL

EVERY_ADDRESS = {"0.0.0.0", "::"}


class Command(BaseCommand):
    help = "Run the site, its websockets, the workers and the scheduler in one process."
    program = "manage.py"

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.program = Path(parser.prog.removesuffix(" serve")).name or self.program
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument(
            "--web-only",
            action="store_true",
            help="leave migrations, tasks and the schedule to other processes",
        )

    def handle(self, *, host: str, port: int, web_only: bool, **options: Any) -> None:
        if web_only and not REDIS_URL:
            raise CommandError("--web-only needs REDIS_URL, or no worker would hear of an order.")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), self.listen(host, port) as listener, ExitStack() as stack:
            if not settings.HAS_SITE_URL:
                adopt_address(host, listener.getsockname()[1])
            if connection.vendor == "sqlite" and not REDIS_URL:
                self.lock_database(stack)
                addresses.remember_address()
            str(settings.SECRET_KEY)  # which is read only now, and may be missing or empty
            try:
                if not web_only:
                    self.migrate()
                    stack.enter_context(embedded.workers())
                    stack.enter_context(embedded.scheduler())
                server = web_server()
                self.greet()
            except (OSError, OperationalError) as error:
                raise CommandError(f"Cannot start: {error}") from error
            connection.close()
            gc.freeze()  # or every full collection would look at every module again
            server.run([listener])
        self.stdout.write("Stopped.")

    def listen(self, host: str, port: int) -> socket.socket:
        try:
            return listen(host, port)
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise CommandError(f"Port {port} is taken. Choose another with --port.") from error
            raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error

    def lock_database(self, stack: ExitStack) -> None:
        """Keep a second server off this database: the two would share no pushes or limits."""
        database = Path(connection.settings_dict["NAME"])
        with using_folder(database.parent):
            try:
                stack.enter_context(FileLock(f"{database}.lock", blocking=False))
            except Timeout:
                raise CommandError(
                    f"Another `serve` is already using {database.parent}. "
                    "Stop it, or set DUELARCANE_DATA to another folder."
                ) from None

    def migrate(self) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            self.stdout.write("Preparing the database...")
            if connection.vendor == "sqlite" and not connection.introspection.table_names():
                create_tables(executor)
            # Release 1.0, if killed at its first start, left tables that it had not recorded.
            call_command("migrate", interactive=False, fake_initial=True, verbosity=0)

    def greet(self) -> None:
        lines = [f"Duel Arcane is at {settings.SITE_URL}/", f"Its data is in {DATA_DIR}"]
        if changed := storage.changed_key():
            lines += ["", f"Warning: {changed}"]
        if not first_run.has_administrator():
            link = settings.SITE_URL + first_run.claim_path()
            lines += [
                "",
                "To become the site's administrator, open this private link:",
                f"  {link}",
            ]
        if first_run.is_empty():
            lines += ["", f"The site is empty. `{self.program} demo` adds duels to look at."]
        self.stdout.write("\n".join([*lines, "", "Ctrl-C stops the server."]))
        self.stdout.flush()


def adopt_address(host: str, port: int) -> None:
    """Make the address that the server listens on the site's own, for want of SITE_URL."""
    name = f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else name)
    settings.SITE_URL = f"http://{'localhost' if host in EVERY_ADDRESS else name}:{port}"
    settings.CSRF_TRUSTED_ORIGINS = [settings.SITE_URL]
