"""Celery. Nothing but rounds, and what keeps them moving, goes on the queue `rounds`."""

from duelarcane.settings.backends import REDIS_TIMEOUTS
from duelarcane.settings.environment import REDIS_URL

CELERY_BEAT_SCHEDULE = {
    "check on the workers": {"task": "arbiter.operations.tasks.check_in", "schedule": 5},
    "sweep": {"task": "arbiter.duels.tasks.sweep", "schedule": 5},
    "clocks": {"task": "arbiter.clocks.tasks.tick", "schedule": 10},
    "bots": {"task": "arbiter.bots.tasks.sweep", "schedule": 10},
    "old practice": {"task": "arbiter.practice.tasks.clear_away", "schedule": 15 * 60},
    "emails": {"task": "arbiter.notices.tasks.send_emails", "schedule": 10},
    "last calls": {"task": "arbiter.notices.tasks.tell_of_last_calls", "schedule": 5 * 60},
    "old notices": {"task": "arbiter.notices.tasks.forget_old_notices", "schedule": 6 * 60 * 60},
    "sessions": {"task": "arbiter.operations.tasks.forget_expired_sessions", "schedule": 60 * 60},
    "submissions": {"task": "arbiter.pages.tasks.delete_old_submissions", "schedule": 60 * 60},
    "tournaments": {"task": "arbiter.tournaments.tasks.sweep", "schedule": 30},
    "imports": {"task": "arbiter.archives.tasks.sweep", "schedule": 30},
    "trials": {"task": "arbiter.trials.tasks.sweep", "schedule": 30},
    "deliveries": {"task": "arbiter.forums.tasks.wake_deliveries", "schedule": 10},
    "delivery log": {"task": "arbiter.forums.tasks.trim_delivery_log", "schedule": 6 * 60 * 60},
}

CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    name: {"exchange": name, "routing_key": name} for name in ("rounds", "bots", "slow")
}
CELERY_TASK_DEFAULT_QUEUE = "slow"
CELERY_TASK_ROUTES = {
    "arbiter.operations.tasks.check_in": {"queue": "rounds"},
    "arbiter.operations.tasks.check_in_among_bots": {"queue": "bots"},
    "arbiter.bots.tasks.*": {"queue": "bots"},
    "arbiter.clocks.tasks.*": {"queue": "rounds"},
    "arbiter.duels.tasks.resolve": {"queue": "rounds"},
    "arbiter.duels.tasks.sweep": {"queue": "rounds"},
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "duelarcane.broker:Transport"
CELERY_BROKER_TRANSPORT_OPTIONS = {**REDIS_TIMEOUTS, "max_retries": 0}
CELERY_BEAT_SCHEDULER = "duelarcane.scheduler:Scheduler"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None

# Results live in the database. Publishing is tried once, since a player is waiting for it.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_ACKS_LATE = True
CELERY_TASK_REJECT_ON_WORKER_LOST = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
