"""Tells a chronicle's storytellers that a destination has stopped, or has refused a post."""

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.chronicles.models import STORYTELLING_ROLES, Membership
from arbiter.forums.models import Delivery, Destination
from arbiter.notices.models import Kind
from arbiter.notices.services import notify, retract


def tell_of_stop(delivery: Delivery) -> None:
    text = _("Posts to “%(name)s” have stopped. %(result)s %(advice)s")
    url = reverse("admin:forums_destination_change", args=[delivery.destination_id])
    _tell(delivery, "stopped ", text, url)


def tell_of_refusal(delivery: Delivery) -> None:
    text = _("“%(name)s” refused a post. %(result)s %(advice)s")
    _tell(delivery, f"refused {delivery.pk} ", text, reverse("admin:forums_delivery_changelist"))


def retract_stop(destination: Destination) -> None:
    _retract(destination, "stopped ")


def retract_refusal(delivery: Delivery) -> None:
    _retract(delivery.destination, f"refused {delivery.pk} ")


def retract_all(destination: Destination) -> None:
    _retract(destination, "")


def _tell(delivery: Delivery, occasion: str, text: str, url: str) -> None:
    destination = delivery.destination
    result = delivery.result if delivery.result.endswith(".") else f"{delivery.result}."
    text %= {"name": destination, "result": result, "advice": delivery.advice}
    key = f"destination {destination.pk} {occasion}{timezone.now().timestamp()}"
    notify(_storytellers(destination), Kind.STORYTELLER, key, text, url)


def _retract(destination: Destination, occasion: str) -> None:
    retract(f"destination {destination.pk} {occasion}", users=_storytellers(destination))


def _storytellers(destination: Destination) -> list[int]:
    members = Membership.objects.filter(chronicle=destination.chronicle_id)
    return list(members.filter(role__in=STORYTELLING_ROLES).values_list("user", flat=True))
