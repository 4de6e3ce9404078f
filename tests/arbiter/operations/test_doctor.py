import socketserver
import threading
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from arbiter.accounts.models import User
from arbiter.operations import doctor, storage
from arbiter.operations.findings import Verdict
from tests.cast import client_of


class MailServer(socketserver.StreamRequestHandler):
    """Knows one user, a, whose password is b."""

    def handle(self):
        answers = {
            b"EHLO": b"250-hello\r\n250 AUTH PLAIN",
            b"AUTH PLAIN AGEAYg==": b"235 welcome",
            b"QUIT": b"221 bye",
        }
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            known = (
                answer
                for start, answer in answers.items()
                if line.upper().startswith(start.upper())
            )
            self.wfile.write(next(known, b"535 no") + b"\r\n")


@pytest.fixture
def mail_server(settings):
    with socketserver.TCPServer(("127.0.0.1", 0), MailServer) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "a", "b"
        settings.DEFAULT_FROM_EMAIL = "duels@example.org"
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("changes", "verdict", "advice"),
    [
        ({}, Verdict.GOOD, "lets the site in"),
        ({"EMAIL_HOST_PASSWORD": "c"}, Verdict.BAD, "refuses the user or the password"),
        ({"EMAIL_USE_TLS": True}, Verdict.BAD, "STARTTLS"),
        ({"DEFAULT_FROM_EMAIL": "Duel Arcane <arbiter@localhost>"}, Verdict.WARNING, "EMAIL_FROM="),
    ],
)
def test_it_signs_in_to_the_mail_server(mail_server, settings, changes, verdict, advice):
    for name, value in changes.items():
        setattr(settings, name, value)

    finding = doctor.check_mail()

    assert finding.verdict == verdict
    assert advice in str(finding)


def test_the_command_and_the_panel_both_find_that_no_scheduler_runs(site, caplog):
    said = StringIO()
    with pytest.raises(CommandError, match="Checks failed: 3"):
        call_command("doctor", stdout=said)
    page = client_of(User.objects.create_superuser("operator")).post("/panel/doctor/", {"run": 1})
    assert {record.getMessage() for record in caplog.records} == {"Service Unavailable: /readyz"}
    caplog.clear()

    for report in said.getvalue(), page.text:
        assert "Pages update as soon as" in report
        assert "No task has reached a worker of the queue “rounds”" in report


def test_only_the_administrator_finds_it_in_the_panel(storyteller):
    operator = User.objects.create_superuser("operator")

    assert "/panel/doctor/" in client_of(operator).get("/panel/").text
    assert "/panel/doctor/" not in client_of(storyteller).get("/panel/").text


def test_a_secret_key_that_has_changed_is_noticed(ada, settings):
    client_of(ada)
    assert storage.changed_key() is None

    settings.SECRET_KEY = "another"

    assert str(settings.SECRET_KEY_FILE) in storage.changed_key().text
