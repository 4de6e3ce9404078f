"""One seat, from the bench: its sealed order, an order entered for it, and who sits in it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from arbiter.bench import services
from arbiter.bench.forms import SubstituteForm
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel, Seat
from arbiter.duels.order_forms import OrderFormState, read_pasted, read_typed, untouched
from arbiter.duels.posted_orders import PostedOrder
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.views.desk import to_desk
from arbiter.duels.views.drafts import posted_in
from arbiter.guards import permit
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.visitors import user_of
from rules.core.codec import Json

OPENED_FORM = "opened_order_form"


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.RULE, duel=find_duel)
def seat(request: HttpRequest, duel: Duel, seat: int) -> HttpResponse:
    desk = Desk(duel, get_object_or_404(duel.seats, pk=seat))
    form = SubstituteForm(
        request.POST if "substitute" in request.POST else None, seat=desk.seat, by=user_of(request)
    )
    context: Json = {"duel": duel, "seat": desk.seat, "form": form}
    with refusals_as_messages(request):
        if form.is_valid():
            services.substitute(seat=desk.seat, by=user_of(request), **form.cleaned_data)
            return redirect("bench:bench", duel.address)
        if "play" in request.POST:
            services.substitute(seat=desk.seat, by=user_of(request), player=user_of(request))
            duel.chosen_seat_id = desk.seat.pk
            return to_desk(duel)
        if "link" in request.POST:
            key = services.give_to_guest(seat=desk.seat, by=user_of(request))
            context["link"] = request.build_absolute_uri(reverse("duels:seat_link", args=[key]))
        elif "look" in request.POST:
            context |= _look(request, desk)
    context |= {"is_asked": desk.is_asked, "has_sealed": desk.seat.orders.sealed().exists()}
    return render(request, "bench/seat.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.SEE_SECRETS, duel=find_duel)
def enter(request: HttpRequest, duel: Duel, seat: int) -> HttpResponse:
    """The seat's form, blank: the player's own draft and sealed order stay theirs."""
    desk, by = Desk(duel, get_object_or_404(duel.seats, pk=seat)), user_of(request)
    if "open" in request.POST and desk.is_asked:
        services.open_order_form(seat=desk.seat, by=by)
        request.session[OPENED_FORM] = _occasion(duel, desk.seat)
        return redirect(request.path)
    if not desk.is_asked or request.session.get(OPENED_FORM) != _occasion(duel, desk.seat):
        return redirect("bench:seat", duel.address, seat)
    posted = posted_in(request)
    form_state = _as_sent(desk, posted)
    if posted.intent == "seal" and (content := form_state.legal_order) is not None:
        with refusals_on(form_state.form):
            services.enter_order(seat=desk.seat, by=by, step=posted.origin.step, content=content)
            messages.success(request, _("%(seat)s's order is sealed.") % {"seat": desk.seat})
            return redirect("bench:bench", duel.address)
    return render(
        request, "bench/enter.html", {"duel": duel, "desk": desk, "form_state": form_state}
    )


def _as_sent(desk: Desk, posted: PostedOrder) -> OrderFormState:
    if posted.intent == "paste":
        return read_pasted(desk.rules, posted, posted.prose or "")
    if posted.sent:
        return read_typed(desk.rules, posted.typed, posted.prose)
    return untouched(desk.rules)


def _look(request: HttpRequest, desk: Desk) -> Json:
    order = services.look_at_order(seat=desk.seat, by=user_of(request))
    return {"order": order, "appraisal": desk.rules.appraise(order.content)} if order else {}


def _occasion(duel: Duel, seat: Seat) -> list[int]:
    return [seat.pk, duel.asking_since]
