"""A chronicle's usual pace, and any pace in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arbiter.clocks.models import Pace, Timing


def usual_pace(chronicle_id: int) -> Pace | None:
    return Pace.objects.filter(chronicle=chronicle_id, is_usual=True).first()


def in_words(timing: Timing) -> str:
    if not timing.is_timed:
        return _("No deadline.")
    hours = timing.hours or 1
    length = ngettext("%d hour", "%d hours", hours) % hours
    parts = [_("%(length)s for each step.") % {"length": length}]
    if timing.time_of_day:
        daily = _("Orders are due at %(time)s (%(zone)s), with at least %(length)s to write them.")
        parts = [
            daily
            % {"time": f"{timing.time_of_day:%H:%M}", "zone": timing.time_zone, "length": length}
        ]
    if timing.grace_minutes:
        parts.append(_("Grace: %(count)d min.") % {"count": timing.grace_minutes})
    if timing.bank_hours:
        parts.append(_("Bank: %(count)d h each.") % {"count": timing.bank_hours})
    missed = timing.get_on_miss_display()
    if timing.on_miss == Timing.OnMiss.FORFEIT and timing.misses_to_forfeit == 1:
        missed = _("they forfeit")
    elif timing.on_miss == Timing.OnMiss.FORFEIT:
        missed = _("play the default order; %d misses forfeit") % timing.misses_to_forfeit
    return " ".join([*parts, _("If someone misses it: %(what)s.") % {"what": missed.lower()}])
