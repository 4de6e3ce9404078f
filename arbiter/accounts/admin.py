"""Users, for the site's operator alone."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from arbiter.accounts.models import User
from arbiter.accounts.services import remove_second_factors
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.sidebar import Section
from arbiter.permissions import Can, may
from arbiter.visitors import visitor_of


@admin.register(User)
class UserAdmin(ChronicleAdmin):
    section, icon = Section.SITE, "manage_accounts"
    can_add = False
    fields = ["username", "email", "date_joined", "last_login", "is_active", "is_superuser"]
    list_display = ["username", "email", "date_joined", "is_active", "is_superuser"]
    list_filter = ["is_active", "is_superuser"]
    search_fields = ["username", "email"]
    ordering = ["username"]
    actions = ["turn_off_second_factor"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may(visitor_of(request), Can.OPERATE_SITE)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """The fields that cannot be edited: an operator may not take away their own access."""
        own_rights = ["is_active", "is_superuser"] if obj == request.user else []
        return ["email", "date_joined", "last_login", *own_rights]

    def record(self, *args: Any) -> None:
        """Write nothing to a chronicle's audit log, since a user belongs to no one chronicle."""

    @admin.action(description=_("Turn off two-factor login, for a lost device"))
    def turn_off_second_factor(self, request: HttpRequest, users: QuerySet[User]) -> None:
        remove_second_factors(users=users)
        for user in users:
            self.log_change(request, user, "Turned off two-factor login.")
        messages.success(request, _("These users now log in with their password alone."))
