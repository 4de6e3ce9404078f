from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from arbiter.bots import playing, tasks
from arbiter.bots.playing import play_seat
from arbiter.duels.models import Duel, Order
from arbiter.duels.services.challenges import issue_challenge
from arbiter.duels.services.seats import hand_over_seat
from tests.cast import client_of, play, seal, sheet_of


@pytest.fixture
def challenge(chronicle, ada):
    sheet = sheet_of(ada, chronicle)
    return issue_challenge(chronicle=chronicle, challenger=ada, system="toy", sheet=sheet)


@pytest.fixture
def bot(duel):
    """Bram's seat, given to a bot whose task has not run."""
    hand_over_seat(seat=duel.seats.get(name="Bram"), bot="hard", note="A bot plays on.")
    return duel.seats.get(name="Bram")


def fill(user, duel, **sent):
    return client_of(user).post(reverse("bots:fill", args=[duel.address]), sent, follow=True)


def test_a_bot_takes_an_open_seat_and_seals_at_every_step(
    challenge, ada, django_capture_on_commit_callbacks
):
    assert "An easy bot" in client_of(ada).get(challenge.get_absolute_url()).text
    with django_capture_on_commit_callbacks(execute=True):
        fill(ada, challenge, level="easy", character="Rag Doll")
    with django_capture_on_commit_callbacks(execute=True):
        play(challenge, Ada="guard")

    orders = Order.objects.filter(seat__name="Rag Doll").order_by("step")
    assert list(orders.values_list("step", "source")) == [(1, "bot"), (2, "bot")]


def test_only_whoever_arranges_a_challenge_may_bring_a_bot(challenge, bram):
    assert fill(bram, challenge, level="easy").status_code == 403


@pytest.mark.parametrize("level", ["", "tutor", "impossible"])
def test_only_the_two_levels_can_be_chosen(challenge, ada, level):
    assert fill(ada, challenge, level=level).status_code == 400


def test_an_unknown_character_leaves_the_seat_open(challenge, ada):
    assert "no ready-made character" in fill(ada, challenge, level="easy", character="Zed").text
    assert challenge.seats.last().is_open


def test_the_api_seats_a_bot_once(challenge, ada):
    address, client = reverse("api:bots", args=[challenge.address]), client_of(ada)

    first, again = (client.post(address, {"level": "hard"}, "application/json") for _ in "12")

    assert first.json()["duel"]["status"] == Duel.Status.RUNNING
    assert [seat["bot"] for seat in first.json()["seats"]] == ["", "hard"]
    assert "no longer open" in again.text


def test_a_storyteller_gives_a_running_seat_to_a_bot(
    duel, storyteller, ada, django_capture_on_commit_callbacks
):
    seat = duel.seats.get(name="Bram")
    address = reverse("bots:substitute", args=[duel.address, seat.pk])
    assert client_of(ada).post(address, {"level": "easy"}).status_code == 403

    with django_capture_on_commit_callbacks(execute=True):
        client_of(storyteller).post(address, {"level": "easy"})

    assert seat.orders.sealed().get().source == Order.Source.BOT
    assert duel.notes.last().text == "sage gave Bram's seat to a bot (easy)."


def test_a_bot_is_handed_its_own_view_and_luck_that_owes_nothing_to_the_duel(
    duel, bot, monkeypatch
):
    handed = []

    def choose(game, view, seat, level, random, should_stop):
        handed.append((view.seat, random.random()))
        return {"move": "rest"}

    monkeypatch.setattr(playing, "choose_order", choose)
    for _ in range(2):
        play_seat(seat_id=bot.pk)
        bot.orders.all().delete()

    assert [seat for seat, _ in handed] == ["Bram", "Bram"]
    assert handed[0] != handed[1]


def test_a_repeated_task_does_not_change_the_order(bot):
    play_seat(seat_id=bot.pk)
    play_seat(seat_id=bot.pk)

    assert bot.orders.count() == 1


def test_a_bot_that_loses_its_seat_while_it_thinks_seals_nothing(bot, monkeypatch):
    def choose(*_, should_stop):
        hand_over_seat(seat=bot, note="Nobody plays on.")
        return {"move": "rest"}

    monkeypatch.setattr(playing, "choose_order", choose)
    play_seat(seat_id=bot.pk)

    assert not bot.orders.exists()


def test_the_sweep_wakes_a_bot_whose_task_was_lost_and_no_player(duel, bot):
    tasks.sweep()
    assert not Order.objects.exists()

    with time_machine.travel(timezone.now() + tasks.REQUEUE_AFTER + timedelta(seconds=1)):
        tasks.sweep()

    assert Order.objects.get().seat == bot
    seal(duel, "Ada", {"move": "rest"})
    duel.refresh_from_db()
    assert duel.complete_at


def test_bots_have_a_queue_to_themselves():
    assert tasks.play.app.amqp.router.route({}, tasks.play.name)["queue"].name == "bots"
