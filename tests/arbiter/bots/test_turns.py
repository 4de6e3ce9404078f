"""Duels take turns in the bots' queue."""

from collections import deque
from datetime import timedelta
from itertools import count
from types import SimpleNamespace

import pytest
import time_machine
from django.utils import timezone

from arbiter.bots import playing, tasks, waking
from arbiter.duels.models import Order
from arbiter.duels.services.seats import hand_over_seat
from tests.cast import duel_between, member, play


@pytest.fixture
def queue(monkeypatch):
    """The seats whose tasks wait, the next first."""
    waiting = deque()
    monkeypatch.setattr(waking, "queue_after_commit", lambda task, seat: waiting.append(seat))
    monkeypatch.setattr(tasks.play, "delay", waiting.append)
    return waiting


@pytest.fixture
def against_bots(chronicle, ada, queue):
    def begin(*names):
        """Ada against these bots, as the second step begins."""
        duel = duel_between(chronicle, ada, *(member(chronicle, name) for name in names))
        earlier = list(queue)
        for seat in duel.seats.exclude(name="Ada"):
            hand_over_seat(seat=seat, bot="easy", note="A bot plays on.")
        queue.clear()
        queue.extend(earlier)
        play(duel, **{seat.name: "rest" for seat in duel.seats.all()})

    return begin


def work_through(queue):
    while queue:
        tasks.play(queue.popleft())
    return [order.seat.name for order in Order.objects.sealed().order_by("pk")]


def test_a_duel_waits_for_one_bot_of_a_crowded_duel_and_not_for_all(against_bots, queue):
    against_bots("cleo", "dov", "edda")
    against_bots("finn")

    assert work_through(queue) == ["Cleo", "Finn", "Dov", "Edda"]


def test_sweeps_give_a_waiting_duel_no_more_turns(against_bots, queue):
    against_bots("cleo", "dov", "edda")
    with time_machine.travel(timezone.now() + tasks.REQUEUE_AFTER + timedelta(seconds=1)):
        tasks.sweep()
        tasks.sweep()
    against_bots("finn", "gus")
    assert len(queue) == 4

    assert work_through(queue) == ["Cleo", "Finn", "Dov", "Gus", "Edda"]


def test_a_bot_is_told_to_stop_when_its_processor_time_is_up(against_bots, queue, monkeypatch):
    answers = []

    def choose(*_, should_stop):
        answers.extend(should_stop() for _ in range(3))
        return {"move": "rest"}

    against_bots("cleo")
    clock = count(start=100, step=playing.MAX_THINKING_SECONDS * 0.4)
    monkeypatch.setattr(playing, "time", SimpleNamespace(thread_time=lambda: next(clock)))
    monkeypatch.setattr(playing, "choose_order", choose)

    assert work_through(queue) == ["Cleo"]
    assert answers == [False, False, True]
