"""Destinations, duels' threads and the delivery log in the storytellers' panel."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action, display

from arbiter.forums.deliveries import services
from arbiter.forums.deliveries.forms import DestinationForm
from arbiter.forums.deliveries.thread_form import ThreadForm
from arbiter.forums.models import Delivery, Destination, Thread
from arbiter.forums.public_address import why_no_links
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
    fields = ["stopped_because", "advice", "chronicle", "name", "kind", "url", "username"]
    fields += ["api_key", "signing_key", "links", "takes_unlisted", "takes_private"]
    fields += ["is_active", "missed", "skips_missed"]
    # Once a destination is saved, its page has no field for the kind, and `get_fields` chooses.
    conditional_fields = dict.fromkeys(
        ["username", "api_key"], "typeof kind == 'undefined' || kind == 'discourse'"
    )
    list_display = ["name", "chronicle", "kind", "is_active", "stopped_because"]
    list_select_related = ["chronicle"]
    actions_detail = ["send_test"]

    def get_fields(self, request: HttpRequest, obj: Destination | None = None) -> list[str]:
        kind = obj.kind if obj else None
        has_missed = bool(obj and not obj.is_active and self.missed(obj))
        shown = {
            "username": kind in (None, Destination.Kind.DISCOURSE),
            "api_key": kind in (None, Destination.Kind.DISCOURSE),
            "signing_key": kind == Destination.Kind.WEBHOOK,
            "stopped_because": bool(obj and obj.stopped_because),
            "advice": bool(obj and obj.advice),
            "links": kind != Destination.Kind.WEBHOOK and bool(why_no_links(settings.SITE_URL)),
            "missed": has_missed,
            "skips_missed": has_missed,
        }
        return [name for name in self.fields if shown.get(name, True)]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        told = ["signing_key", "stopped_because", "advice", "links", "missed"]
        return [*told, *(["chronicle", "kind"] if obj else [])]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Let a destination be deleted with its delivery log, which nobody may edit."""
        return [str(each) for each in objs], {}, set(), []

    def save_model(self, request: HttpRequest, obj: Destination, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.has_moved_forum:
            obj.threads.all().delete()
        if form.cleaned_data.get("skips_missed"):
            services.skip(deliveries=obj.deliveries.filter(status=Delivery.Status.WAITING))
        if obj.is_active:
            services.resume(destination=obj)

    @display(description=_("signing key"))
    def signing_key(self, destination: Destination) -> str:
        return destination.secret

    @display(description=_("links and pictures"))
    def links(self, destination: Destination) -> str:
        return why_no_links(settings.SITE_URL)

    @display(description=_("posts that wait"))
    def missed(self, destination: Destination) -> int:
        return destination.deliveries.filter(status=Delivery.Status.WAITING, notice=None).count()

    @action(description=_("Send a test"), url_path="test")
    def send_test(self, request: HttpRequest, object_id: str) -> HttpResponse:
        destination = self.row(request, object_id)
        if request.method == "POST":
            services.queue_test(destination=destination)
            messages.success(request, _("The test is on its way. Reload to see how it went."))
            return redirect("admin:forums_delivery_changelist")
        intro = _(
            "This switches the destination on and posts a made-up round, after any that wait. "
            "Discourse gets four posts, since it refuses some users a fourth in a row."
        )
        context = {"title": _("Send a test"), "intro": intro, "submit": _("Send")}
        return self.page(request, "panel/form.html", context | {"original": destination})


@admin.register(Thread)
class ThreadAdmin(ChronicleAdmin):
    section, icon, position = Section.CHRONICLE, "forum", 71
    can_delete = True
    form = ThreadForm
    fields = ["duel", "destination", "number"]
    list_display = ["duel", "destination", "number"]
    list_select_related = ["duel", "destination"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Thread]:
        return super().get_queryset(request).exclude(duel=None)


@admin.register(Delivery)
class DeliveryAdmin(ChronicleAdmin):
    section, icon, position = Section.CHRONICLE, "outbox", 72
    can_add = can_change = False
    fields = ["destination", "status", "result", "advice", "failures", "created_at", "due_at"]
    list_display = ["post", "destination", "state", "result", "advice", "created_at"]
    list_filter = ["status", "destination"]
    actions = ["send_again", "leave_out"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        deliveries = (
            super()
            .get_queryset(request)
            .select_related("destination", "step__duel", "narration__duel", "notice__duel")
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

    @admin.action(description=_("Leave out"))
    def leave_out(self, request: HttpRequest, deliveries: QuerySet[Delivery]) -> None:
        services.skip(deliveries=deliveries)


@on_dashboard(_("Forum destinations that have stopped"), icon="send", position=80)
def stopped_destinations(visitor: Visitor) -> Iterator[Need]:
    for each in in_chronicles_run_by(visitor, Destination.objects.exclude(stopped_because="")):
        url = reverse("admin:forums_destination_change", args=[each.pk])
        yield Need(each.name, url, f"{each.stopped_because} {each.advice}".strip())


@on_dashboard(_("Posts that a forum refused"), icon="outbox", position=81)
def refused_posts(visitor: Visitor) -> Iterator[Need]:
    refused = Delivery.objects.filter(status=Delivery.Status.FAILED).exclude(advice="")
    for each in in_chronicles_run_by(visitor, refused).select_related("step__duel"):
        url = reverse("admin:forums_delivery_changelist", query={"status__exact": each.status})
        yield Need(str(each), url, each.result)
