"""Making and revoking invitation links."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.chronicles.invitations import create_invitation, revoke_invitation
from arbiter.chronicles.models import Invitation, Role
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.scope import chronicles_run_by
from arbiter.panel.sidebar import Section
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_on
from arbiter.visitors import user_of, visitor_of


class InvitationForm(forms.ModelForm[Invitation]):
    class Meta:
        model = Invitation
        fields = ["chronicle", "role"]
        widgets = {"role": forms.RadioSelect}

    def __init__(self, *args: Any, chronicles: QuerySet[Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["chronicle"] = forms.ModelChoiceField(
            chronicles, label=_("Chronicle"), empty_label=None
        )


@admin.register(Invitation)
class InvitationAdmin(ChronicleAdmin):
    section, icon, position = Section.CHRONICLE, "link", 30
    can_change = False
    fields = ["chronicle", "role"]
    list_display = ["__str__", "chronicle", "created_at", "is_open"]
    list_filter = ["chronicle"]
    list_select_related = ["chronicle"]

    @admin.display(description=_("Works"), boolean=True)
    def is_open(self, invitation: Invitation) -> bool:
        return invitation.revoked_at is None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        """The invitations that this storyteller may see.

        Whoever can read a link can hand it out, and only owners appoint storytellers.
        """
        visitor, invitations = visitor_of(request), super().get_queryset(request)
        if may(visitor, Can.OPERATE_SITE):
            return invitations
        owned = [chronicle for chronicle, role in visitor.roles.items() if role == Role.OWNER]
        return invitations.filter(Q(chronicle__in=owned) | ~Q(role=Role.STORYTELLER))

    def add_view(self, request: HttpRequest, *args: Any) -> HttpResponse:
        form = InvitationForm(
            request.POST or None, chronicles=chronicles_run_by(visitor_of(request))
        )
        if form.is_valid():
            with refusals_on(form, "role"):
                made = create_invitation(by=user_of(request), **form.cleaned_data)
                return redirect("admin:chronicles_invitation_change", made.pk)
        context = {
            "title": gettext("New invitation"),
            "form": form,
            "submit": gettext("Make the link"),
        }
        return self.page(request, "panel/form.html", context)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any) -> HttpResponse:
        invitation = self.row(request, object_id)
        if request.method == "POST":
            revoke_invitation(invitation=invitation, by=user_of(request))
            return redirect(request.path)
        link = request.build_absolute_uri(invitation.get_absolute_url())
        context = {"title": str(invitation), "original": invitation, "link": link}
        return self.page(request, "panel/invitation.html", context)
