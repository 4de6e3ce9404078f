"""Installs the storytellers' panel as Django's admin site."""

from django.apps import apps
from django.contrib import admin
from django.contrib.admin.apps import AdminConfig


class PanelConfig(AdminConfig):
    default_site = "arbiter.panel.site.PanelSite"

    def ready(self) -> None:
        super().ready()
        # Django and allauth register models of their own, under rights that the panel does not use.
        for model in filter(admin.site.is_registered, apps.get_models()):
            if not type(admin.site.get_model_admin(model)).__module__.startswith("arbiter."):
                admin.site.unregister(model)
