from importlib import import_module

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "arbiter.notices"

    def ready(self) -> None:
        import_module("arbiter.notices.emails")
        import_module("arbiter.notices.push.sending")
        import_module("arbiter.notices.receivers")
