"""Playing without an account, through a secret seat link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from arbiter.duels.models import Seat
from arbiter.duels.services.seats import add_note
from arbiter.guards import permit
from arbiter.keys import hash_of
from arbiter.permissions import Can
from arbiter.visitors import remember_guest_seat, visitor_of


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.BROWSE)
def seat_link(request: HttpRequest, key: str) -> HttpResponse:
    """Take the seat that a secret link stands for.

    A GET only asks, since chat programs open every link that is pasted into them.
    """
    seat = get_object_or_404(Seat.objects.select_related("duel"), guest_key_hash=hash_of(key))
    visitor = visitor_of(request)
    held = visitor.seat_in(seat.duel)
    if request.method == "POST" and held is None:
        remember_guest_seat(request, seat)
        if visitor.user:
            note = _("%(user)s opened the link to %(seat)s's seat.")
            add_note(duel=seat.duel, text=note % {"user": visitor.user, "seat": seat})
    elif held != seat:
        return render(request, "duels/seat_link.html", {"seat": seat, "held": held})
    return redirect(seat.duel)
