from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter


class DuelsConfig(AppConfig):
    name = "arbiter.duels"

    def ready(self) -> None:
        from arbiter.duels.addresses import AddressConverter

        register_converter(AddressConverter, "address")
        import_module("arbiter.duels.receivers")
