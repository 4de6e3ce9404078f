"""Roles, and removing a member."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.archives.departures import remove_member
from arbiter.chronicles.models import Membership, Role
from arbiter.chronicles.services import change_role
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.sidebar import Section
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.visitors import user_of


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"),
        coerce=Role,
        widget=forms.RadioSelect,
        choices=[
            (Role.OWNER, _("Owner: a storyteller who also appoints the others")),
            (Role.STORYTELLER, _("Storyteller: rules on duels, and uses this panel")),
            (Role.PLAYER, _("Player: keeps sheets and duels")),
            (Role.SPECTATOR, _("Spectator: watches")),
        ],
    )


@admin.register(Membership)
class MemberAdmin(ChronicleAdmin):
    section, icon, position = Section.CHRONICLE, "group", 20
    can_add = can_change = False
    fields = list_display = ["user", "role", "chronicle", "joined_at"]
    list_filter = ["chronicle", "role"]
    list_select_related = ["user", "chronicle"]
    search_fields = ["user__username"]
    ordering = ["chronicle", "user__username"]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any) -> HttpResponse:
        member = self.row(request, object_id)
        back = reverse("admin:chronicles_membership_changelist")
        form = RoleForm(request.POST or None, initial={"role": member.role})
        if form.is_valid():
            with refusals_on(form, "role"):
                if form.has_changed():
                    change_role(membership=member, by=user_of(request), **form.cleaned_data)
                return redirect(back)
        context = {"title": str(member.user), "form": form, "back": back, "original": member}
        return self.page(request, "panel/member.html", context)

    def delete_view(self, request: HttpRequest, object_id: str, *args: Any) -> HttpResponse:
        member = self.row(request, object_id)
        names = {"user": member.user, "chronicle": member.chronicle}
        back = reverse("admin:chronicles_membership_changelist")
        if request.method == "POST":
            with refusals_as_messages(request):
                remove_member(membership=member, by=user_of(request))
                messages.success(request, gettext("%(user)s is removed.") % names)
            return redirect(back)
        context = {
            "title": gettext("Remove %(user)s from %(chronicle)s?") % names,
            "lines": [
                gettext("Their challenges are called off."),
                gettext(
                    "They lose their seat in any duel under way, and their sealed order is not "
                    "played. You can give the seat to a substitute."
                ),
                gettext("No invitation link that exists now will let them back in."),
                gettext("Their sheets and past duels stay."),
            ],
            "submit": gettext("Remove"),
            "danger": True,
            "back": back,
            "original": member,
        }
        return self.page(request, "panel/form.html", context)
