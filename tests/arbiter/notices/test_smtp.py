"""Notices as a real mail server on this machine receives them."""

import socket
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from arbiter.duels.services.ruling import make_ruling
from arbiter.notices import outbox, tasks
from arbiter.notices.services import notify
from rules.core.rulings import Declare, Undo
from tests.cast import seal


class Mailbox:
    def __init__(self):
        self.received = []
        self.answer = "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.answer.startswith("250"):
            message = message_from_bytes(envelope.content, policy=policy.default)
            self.received.append((envelope.rcpt_tos, message))
        return self.answer

    @property
    def subjects(self):
        return [(to, str(message["Subject"])) for to, message in self.received]


@pytest.fixture
def mailbox(settings):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Mailbox(), hostname="127.0.0.1", port=port, server_hostname="localhost")
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    yield server.handler
    server.stop()


@pytest.fixture
def later(time_machine):
    def later():
        time_machine.move_to(timezone.now() + timedelta(minutes=5))
        tasks.send_notices()

    return later


def test_only_what_is_still_true_arrives_and_only_once(duel, mailbox, later):
    make_ruling(duel=duel, ruling=Declare(("Ada",), reason="Time."))
    make_ruling(duel=duel, ruling=Undo(only_ruling=True, reason="Zoë’s clock was fast."))
    seal(duel, "Ada", {"move": "rest"})

    later()
    later()

    ((to, message),) = mailbox.received
    assert to == ["bram@example.org"]
    assert message["Subject"].strip().startswith("Your move in Ada vs Bram: Round 1.")
    assert "“Zoë’s clock was fast.”" in message.get_content()
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert "/unsubscribe/" in message["List-Unsubscribe"]


def test_a_refused_email_is_sent_later_unless_it_is_outdated_by_then(duel, mailbox, later):
    mailbox.answer = "451 Try again later"
    later()
    seal(duel, "Ada", {"move": "rest"})

    mailbox.answer = "250 OK"
    later()

    assert mailbox.subjects == [(["bram@example.org"], "Your move in Ada vs Bram: Round 1.")]


def test_a_channel_that_fails_makes_no_other_send_twice(ada, mailbox, later, monkeypatch):
    tries = []

    def flaky(notice):
        tries.append(notice.text)
        if len(tries) == 1:
            raise ConnectionResetError

    monkeypatch.setitem(outbox.channels, "flaky", flaky)
    notify([ada], "result", "once", "News", "/")

    for _ in range(3):
        later()

    assert (tries, mailbox.subjects) == (["News", "News"], [(["ada@example.org"], "News")])
