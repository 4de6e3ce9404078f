from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ForumsConfig(AppConfig):
    name = "arbiter.forums"
    verbose_name = _("Forums")

    def ready(self) -> None:
        import_module("arbiter.forums.receivers")
