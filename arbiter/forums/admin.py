"""Destinations and the delivery log in the storytellers' panel."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action, display

from arbiter.forums.deliveries import services
from arbiter.forums.deliveries.forms import DestinationForm
from arbiter.forums.models import Delivery, Destination
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.dashboard import Need, on_dashboard
from arbiter.panel.scope import in_chronicles_run_by
from arbiter.panel.sidebar import Section
from arbiter.visitors import Visitor

TONES = {"waiting": "info", "sent": "success", "failed": "danger", "skipped": "warning"}


@admin.register(Destination)
class DestinationAdmin(ChronicleAdmin):
    section, icon, position = Section.CHRONICLE, "send", 70
    can_delete = True
    form = DestinationForm
    fields = ["chronicle", "name", "kind", "url", "username", "api_key", "signing_key"]
    fields += ["takes_unlisted", "takes_private", "is_active", "stopped_because"]
    conditional_fields = dict.fromkeys(["username", "api_key"], "kind == 'discourse'")
    list_display = ["name", "chronicle", "kind", "is_active", "stopped_because"]
    list_select_related = ["chronicle"]
    actions_detail = ["send_test"]

    def get_fields(self, request: HttpRequest, obj: Destination | None = None) -> list[str]:
        kind = obj.kind if obj else None
        shown = {
            "username": kind in (None, Destination.Kind.DISCOURSE),
            "api_key": kind in (None, Destination.Kind.DISCOURSE),
            "signing_key": kind == Destination.Kind.WEBHOOK,
            "stopped_because": bool(obj and obj.stopped_because),
        }
        return [name for name in self.fields if shown.get(name, True)]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["signing_key", "stopped_because", *(["chronicle", "kind"] if obj else [])]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Let a destination be deleted with its delivery log, which nobody may edit."""
        return [str(each) for each in objs], {}, set(), []

    def save_model(self, request: HttpRequest, obj: Destination, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.is_active:
            services.resume(destination=obj)

    @display(description=_("signing key"))
    def signing_key(self, destination: Destination) -> str:
        return destination.secret

    @action(description=_("Send a test"), url_path="test")
    def send_test(self, request: HttpRequest, object_id: str) -> HttpResponse:
        destination = self.row(request, object_id)
        if request.method == "POST":
            services.queue_test(destination=destination)
            messages.success(request, _("The test is on its way. Reload to see how it went."))
            return redirect("admin:forums_delivery_changelist")
        intro = _("This switches the destination on and posts one line to it, after any that wait.")
        context = {"title": _("Send a test"), "intro": intro, "submit": _("Send")}
        return self.page(request, "panel/form.html", context | {"original": destination})


@admin.register(Delivery)
class DeliveryAdmin(ChronicleAdmin):
    section, icon, position = Section.CHRONICLE, "outbox", 71
    can_add = can_change = False
    fields = ["destination", "status", "result", "failures", "created_at", "due_at"]
    list_display = ["post", "destination", "state", "result", "created_at"]
    list_filter = ["status", "destination"]
    actions = ["send_again"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        deliveries = (
            super()
            .get_queryset(request)
            .select_related("destination", "step__duel", "narration__duel")
        )
        return deliveries.defer("step__position", "step__secrets", "step__events")

    @display(description=_("post"))
    def post(self, delivery: Delivery) -> str:
        return str(delivery)

    @display(description=_("status"), label=TONES)
    def state(self, delivery: Delivery) -> tuple[str, str]:
        return delivery.status, delivery.get_status_display()

    @admin.action(description=_("Send again"))
    def send_again(self, request: HttpRequest, deliveries: QuerySet[Delivery]) -> None:
        for delivery in deliveries.order_by("pk"):
            services.queue_again(delivery=delivery)


@on_dashboard(_("Forum destinations that have stopped"), icon="send", position=80)
def stopped_destinations(visitor: Visitor) -> Iterator[Need]:
    for each in in_chronicles_run_by(visitor, Destination.objects.exclude(stopped_because="")):
        url = reverse("admin:forums_destination_change", args=[each.pk])
        yield Need(each.name, url, each.stopped_because)
