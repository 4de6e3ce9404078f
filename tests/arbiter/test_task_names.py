"""Work that one release queued must find its task in the next."""

from django.conf import settings

from duelarcane.celery import app

RELEASED = {
    "bots": "play sweep",
    "clocks": "tick enforce",
    "duels": "resolve sweep",
    "forums": "deliver wake_deliveries trim_delivery_log",
    "notices": "send_emails forget_old_notices",
    "operations": "check_in check_in_among_bots check_in_slowly forget_expired_sessions",
    "practice": "clear_away",
    "tournaments": "withdraw_leaver advance start sweep",
    "trials": "play sweep",
}


def test_every_task_of_the_first_release_keeps_its_name():
    names = {
        f"arbiter.{label}.tasks.{task}"
        for label, tasks in RELEASED.items()
        for task in tasks.split()
    }

    assert names <= set(app.tasks)


def test_the_schedule_names_only_tasks_that_exist():
    assert {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()} <= set(app.tasks)
