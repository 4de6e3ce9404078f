from datetime import timedelta

from celery import Celery

from arbiter.liveness import seconds_silent
from duelarcane.scheduler import Scheduler
from rig.processes import wait_until


def test_the_schedule_goes_on_when_the_clock_is_set_back(time_machine, caplog, monkeypatch):
    time_machine.move_to(timedelta(0), tick=False)
    app = Celery(set_as_current=False)
    app.conf.beat_schedule = {"sweep": {"task": "sweep", "schedule": 5}}
    scheduler, sent = Scheduler(app), []
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry.name))
    monkeypatch.setattr(Scheduler, "producer", None)
    scheduler.tick()

    time_machine.shift(timedelta(minutes=-30))
    assert scheduler.tick() <= 5
    time_machine.shift(5)
    scheduler.tick()

    assert sent == ["sweep"]
    assert "The clock went back by 1800 seconds" in caplog.text


def test_the_web_server_goes_on_saying_that_it_is_up(site, time_machine):
    wait_until(lambda: seconds_silent(queue="web") < 10, "a sign of life")

    time_machine.move_to(timedelta(minutes=-30))

    wait_until(lambda: seconds_silent(queue="web") < 10, "another", seconds=20)
