"""The Django project: settings, routes, `serve`, and adapters for the libraries it runs on."""

from duelarcane.celery import app as celery_app

__all__ = ["celery_app"]
