"""What happens around the fight: conceding, disputing, and choosing who can watch."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from arbiter.duels.addresses import find_duel
from arbiter.duels.forms import DisputeForm, VisibilityForm
from arbiter.duels.models import Duel
from arbiter.duels.services import disputes, ruling
from arbiter.duels.services.visibility import set_visibility
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.visitors import seat_of


@require_http_methods(["GET", "POST"])
@permit(Can.FIGHT, duel=find_duel)
def concede(request: HttpRequest, duel: Duel) -> HttpResponse:
    if request.method == "GET":
        return render(request, "duels/concede.html", {"duel": duel})
    with refusals_as_messages(request):
        ruling.concede(seat=seat_of(request, duel))
    return redirect(duel)


@require_http_methods(["GET", "POST"])
@permit(Can.FIGHT, duel=find_duel)
@limited("writes", only_posts=True)
def dispute(request: HttpRequest, duel: Duel, step: int) -> HttpResponse:
    title = get_object_or_404(duel.steps.filter(number__lte=duel.shown), number=step).title
    form = DisputeForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            disputes.raise_dispute(seat=seat_of(request, duel), step=step, **form.cleaned_data)
            messages.success(request, _("The storyteller has been called."))
            return redirect(duel)
    return render(request, "duels/dispute.html", {"duel": duel, "title": title, "form": form})


@require_http_methods(["GET", "POST"])
@permit(Can.ARRANGE, duel=find_duel)
def visibility(request: HttpRequest, duel: Duel) -> HttpResponse:
    form = VisibilityForm(request.POST or None, initial={"visibility": duel.visibility})
    if form.is_valid():
        return redirect(set_visibility(duel=duel, **form.cleaned_data))
    return render(request, "duels/visibility.html", {"duel": duel, "form": form})
