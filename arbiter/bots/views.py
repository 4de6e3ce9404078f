from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from arbiter.bots import seating
from arbiter.bots.forms import LevelForm, TeamBotForm
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.guards import permit
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_messages
from arbiter.visitors import user_of


@require_POST
@permit(Can.ARRANGE, duel=find_duel)
def fill(request: HttpRequest, duel: Duel) -> HttpResponse:
    with refusals_as_messages(request):
        seating.fill_open_seat(duel=duel, by=user_of(request), **chosen(TeamBotForm(request.POST)))
    return redirect(duel)


@require_POST
@permit(Can.RULE, duel=find_duel)
def substitute(request: HttpRequest, duel: Duel, seat: int) -> HttpResponse:
    taken = get_object_or_404(duel.seats, pk=seat)
    with refusals_as_messages(request):
        seating.substitute_bot(seat=taken, by=user_of(request), **chosen(LevelForm(request.POST)))
    return redirect("bench:bench", duel.address)


def chosen(form: forms.Form) -> dict[str, Any]:
    """The cleaned data of a form made of buttons. Only a forged request can be invalid."""
    if not form.is_valid():
        raise BadRequest
    return form.cleaned_data
