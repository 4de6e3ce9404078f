from importlib import import_module

from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "arbiter.operations"

    def ready(self) -> None:
        import_module("arbiter.operations.receivers")
