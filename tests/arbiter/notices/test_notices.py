from datetime import timedelta

import pytest
from django.core.mail import EmailMessage
from django.test import Client
from django.utils import timezone

from arbiter.clocks.models import Clock
from arbiter.duels.services.deadlines import set_clock
from arbiter.duels.services.disputes import raise_dispute
from arbiter.duels.services.enforcing import enforce
from arbiter.notices.outbox import send_due_notices
from arbiter.notices.services import notify
from tests.cast import client_of, play, seal
from tests.twins import twins


@pytest.fixture
def post(time_machine, mailoutbox):
    """The emails that have gone out a few minutes from now."""

    def post():
        time_machine.move_to(timezone.now() + timedelta(minutes=5), tick=False)
        send_due_notices()
        return [(mail.to[0].partition("@")[0], mail.subject) for mail in mailoutbox]

    return post


def test_only_who_has_yet_to_move_is_emailed_and_never_twice(duel, post):
    seal(duel, "Ada", {"move": "rest"})

    assert post() == post() == [("bram", "Your move in Ada vs Bram: Round 1.")]


def test_both_hear_the_result(duel, post):
    for _ in range(3):
        play(duel, Ada="strike", Bram="rest")

    assert sorted(post()) == [
        (name, "Ada vs Bram is over: victory to Ada.") for name in ("ada", "bram")
    ]


def test_one_reminder_comes_before_the_deadline_in_the_readers_zone(
    duel, bram, post, mailoutbox, time_machine
):
    bram.time_zone = "Asia/Tokyo"
    bram.save()
    set_clock(duel=duel, pace=Clock(hours=24))
    seal(duel, "Ada", {"move": "rest"})
    time_machine.move_to(timezone.now() + timedelta(hours=19))

    enforce(duel_id=duel.pk)
    enforce(duel_id=duel.pk)

    assert post().count(("bram", "Your order in Ada vs Bram is due soon.")) == 1
    assert "JST" in mailoutbox[-1].body


def test_twin_duels_send_the_same_emails(duel, post, mailoutbox):
    def act(secret):
        mailoutbox.clear()
        play(duel, Ada={"move": "rest", "whisper": secret}, Bram="rest")
        post()

    one, other = twins(
        duel, ["north", ""], act, lambda: {m.to[0]: m.subject + m.body for m in mailoutbox}
    )

    assert one == other != {}


def test_one_click_stops_the_emails_and_keeps_the_notices(duel, ada, post, mailoutbox):
    post()
    link = next(m for m in mailoutbox if m.to == [ada.email]).extra_headers["List-Unsubscribe"][
        1:-1
    ]
    mail_program = Client(enforce_csrf_checks=True)

    mail_program.get(link)
    assert not ada.mutes.exists()
    mail_program.post(link, {"List-Unsubscribe": "One-Click"})
    mailoutbox.clear()
    play(duel, Ada="rest", Bram="rest")

    assert [name for name, _ in post()] == ["bram"]
    assert "Round 2" in client_of(ada).get("/notices/").text
    assert mail_program.post(link[:-3] + "xx/").status_code == 404


def test_a_player_chooses_which_kinds_to_get(duel, ada, post):
    client_of(ada).post("/accounts/notices/", {"kinds": ["result"], "csrfmiddlewaretoken": ""})

    assert [name for name, _ in post()] == ["bram"]


def test_an_email_that_fails_is_tried_again(ada, post, monkeypatch):
    def refuse(self):
        raise ConnectionRefusedError

    notify([ada], "result", "once", "News\r\nBcc: x@example.org", "/")
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", refuse)
        assert post() == []

    assert post() == [("ada", "News Bcc: x@example.org")]


def test_your_move_says_when_it_is_due(duel, ada, post, mailoutbox):
    set_clock(duel=duel, pace=Clock(hours=24))
    play(duel, Ada="rest", Bram="rest")

    post()

    assert ada.notices.first().due_at == Clock.objects.get().deadline
    assert "The deadline is" in mailoutbox[0].body


def test_a_storytellers_notice_leads_straight_to_the_bench(duel, storyteller):
    raise_dispute(seat=duel.seats.first(), step=0, text="Unfair.")

    assert "Unfair." in client_of(storyteller).get(storyteller.notices.get().url).text
