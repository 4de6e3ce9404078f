from duelarcane.settings import *

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.app"]
ROOT_URLCONF = "benchmarks.app.urls"
CELERY_TASK_ROUTES = {**CELERY_TASK_ROUTES, "benchmarks.app.tasks.push": {"queue": "rounds"}}
