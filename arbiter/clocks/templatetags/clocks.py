from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django import template
from django.utils.translation import gettext as _

from arbiter.clocks.models import Offer
from arbiter.clocks.selectors import in_words
from arbiter.duels.models import Duel
from arbiter.duels.selectors.deadlines import clock_of

register = template.Library()


@register.inclusion_tag("clocks/line.html")
def clock_line(duel: Duel) -> dict[str, Any]:
    """The deadline and the open offers, the same for every audience."""
    offers: Iterable[Offer] = ()
    if not all(seat.lacks("offers") for seat in duel.seats.all()):
        offers = Offer.objects.filter(seat__duel=duel).select_related("seat")
    return {"duel": duel, "clock": clock_of(duel), "offers": offers}


@register.filter
def pace_of(duel: Duel) -> str:
    clock = clock_of(duel)
    return in_words(clock) if clock else ""


@register.filter
def hours_and_minutes(length: timedelta) -> str:
    hours, minutes = divmod(length // timedelta(minutes=1), 60)
    return _("%(hours)d h %(minutes)d min") % {"hours": hours, "minutes": minutes}
