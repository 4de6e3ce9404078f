"""Giving a character to the chronicle."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from arbiter.guards import permit
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_messages
from arbiter.sheets import npcs
from arbiter.sheets.models import Sheet
from arbiter.visitors import user_of


@require_POST
@permit(Can.RUN, sheet=Sheet)
def make_npc(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    with refusals_as_messages(request):
        npcs.make_npc(sheet=sheet, by=user_of(request))
    return redirect(sheet)
