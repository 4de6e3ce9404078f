from importlib import import_module

from django.apps import AppConfig


class StoryConfig(AppConfig):
    name = "arbiter.story"

    def ready(self) -> None:
        import_module("arbiter.story.receivers")
