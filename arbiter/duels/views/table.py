"""What happens around the fight: conceding, disputing, and choosing who can watch."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from arbiter.duels.addresses import find_duel
from arbiter.duels.forms import ConcessionForm, DisputeForm, VisibilityForm
from arbiter.duels.models import Duel
from arbiter.duels.selectors.listings import ruling_storytellers
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.services import disputes
from arbiter.duels.services.visibility import set_visibility
from arbiter.editor import mark_saved
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.story.services import narrating
from arbiter.visitors import seat_of, visitor_of


@require_http_methods(["GET", "POST"])
@permit(Can.FIGHT, duel=find_duel)
def concede(request: HttpRequest, duel: Duel) -> HttpResponse:
    seat = seat_of(request, duel)
    form = ConcessionForm(request.POST if request.method == "POST" else None, seat=seat)
    if form.is_valid():
        words = form.cleaned_data["text"]
        # A refusal comes back in the form only if there are words to keep.
        with refusals_on(form) if words else refusals_as_messages(request):
            narrating.concede(seat=seat, by=visitor_of(request), text=words)
        if not form.errors:
            return mark_saved(request, redirect(duel))
    if request.method == "GET" and duel.has_begun and seat not in Snapshot(duel).fighting:
        messages.info(request, _("%(seat)s is already out of the fight.") % {"seat": seat})
        return redirect(duel)
    return render(request, "duels/concede.html", {"duel": duel, "form": form})


@require_http_methods(["GET", "POST"])
@permit(Can.FIGHT, duel=find_duel)
@limited("writes", only_posts=True)
def dispute(request: HttpRequest, duel: Duel, step: int) -> HttpResponse:
    title = get_object_or_404(duel.steps.filter(number__lte=duel.shown), number=step).title
    form = DisputeForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            disputes.raise_dispute(seat=seat_of(request, duel), step=step, **form.cleaned_data)
            if ruling_storytellers(duel):
                messages.success(request, _("The storyteller has been called."))
            else:
                messages.warning(request, _("It is noted, but there is no storyteller to call."))
            return redirect(duel)
    context = {"duel": duel, "seat": seat_of(request, duel), "title": title, "form": form}
    return render(request, "duels/dispute.html", context)


@require_http_methods(["GET", "POST"])
@permit(Can.ARRANGE, duel=find_duel)
def visibility(request: HttpRequest, duel: Duel) -> HttpResponse:
    chosen = {"visibility": duel.visibility, "spectators_may_talk": duel.spectators_may_talk}
    form = VisibilityForm(request.POST or None, initial=chosen)
    if form.is_valid():
        return redirect(set_visibility(duel=duel, **form.cleaned_data))
    return render(request, "duels/visibility.html", {"duel": duel, "form": form})
