"""A request to join a chronicle, and its answer."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from arbiter.accounts.blocks import blockers_of
from arbiter.chronicles import signals
from arbiter.chronicles.models import STORYTELLING_ROLES, JoinRequest
from arbiter.notices.models import Kind
from arbiter.notices.services import notify, retract


@receiver(signals.join_requested)
def asked(join_request: JoinRequest, **kwargs: Any) -> None:
    storytellers = join_request.chronicle.memberships.filter(role__in=STORYTELLING_ROLES)
    users = set(storytellers.values_list("user", flat=True)) - blockers_of(join_request.user_id)
    # One key a day, so that withdrawing and asking again does not tell them again and again.
    key = f"{_topic(join_request)}asked {join_request.created_at:%F}"
    notify(users, Kind.STORYTELLER, key, f"{join_request}.", join_request.panel_url)


@receiver(signals.join_answered)
def answered(join_request: JoinRequest, **kwargs: Any) -> None:
    chronicle, topic = join_request.chronicle, _topic(join_request)
    if join_request.status == JoinRequest.Status.ADMITTED:
        text = _("Welcome: you are now a player in %(name)s.")
    else:
        text = _("%(name)s has declined your request to join.")
    key, url = f"{topic}{join_request.status} {join_request.pk}", chronicle.get_absolute_url()
    retract(topic, but=key)
    notify([join_request.user_id], Kind.APPROVAL, key, text % {"name": chronicle}, url)


@receiver(post_delete, sender=JoinRequest)
def withdrawn(instance: JoinRequest, **kwargs: Any) -> None:
    retract(_topic(instance))


def _topic(join_request: JoinRequest) -> str:
    return f"join {join_request.chronicle_id} {join_request.user_id} "
