"""Telling someone who comes to answer a challenge that it has no seat for them any more."""

from functools import wraps
from urllib.parse import urlsplit

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import resolve
from django.utils.translation import gettext as _

from arbiter.chronicles.models import Chronicle
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.guards import View
from arbiter.permissions import Can, may
from arbiter.visitors import visitor_of

INVITED = "invited"  # in the query of a link to a challenge's open seat


def warn_if_taken(request: HttpRequest, chronicle: Chronicle, path: str) -> str:
    """Warn an invited player if the challenge at `path` has no seat left for them.

    Returns the path to go on to, if any.
    """
    try:
        match = resolve(urlsplit(path).path)
        duel = find_duel(match.kwargs["duel"]) if match.view_name == "duels:duel" else None
    except Http404:
        return path
    if duel is None or duel.chronicle_id != chronicle.pk or not (why := _no_seat(request, duel)):
        return path
    messages.warning(request, why)
    return "" if duel.visibility == Duel.Visibility.PRIVATE else path


def warn_the_invited(view: View) -> View:
    """Decorate a duel's page so that it tells a player whose link's seat has been taken."""

    @wraps(view)
    def warning(request: HttpRequest, duel: str) -> HttpResponseBase:
        if INVITED in request.GET and may(visitor_of(request), Can.PLAY, found := find_duel(duel)):
            path = warn_if_taken(request, found.chronicle, request.path)
            return redirect(path or found.chronicle)
        return view(request, duel=duel)

    return warning


def explain_taken_seat(view: View) -> View:
    """Decorate a view so that it tells a player when another took the seat a moment before."""

    @wraps(view)
    def explaining(request: HttpRequest, duel: str) -> HttpResponseBase:
        try:
            return view(request, duel=duel)
        except PermissionDenied:
            found = find_duel(duel)
            if not may(visitor_of(request), Can.PLAY, found) or not (
                why := _no_seat(request, found)
            ):
                raise
            return render(request, "duels/taken.html", {"duel": found, "why": why}, status=403)

    return explaining


def _no_seat(request: HttpRequest, duel: Duel) -> str:
    """Why the visitor can have no seat in the duel, or "" if they have one or can take one."""
    if duel.status == Duel.Status.CALLED_OFF and not duel.has_begun:
        return _("This challenge has been called off.")
    if visitor_of(request).seats_in(duel) or any(seat.is_open for seat in duel.seats.all()):
        return ""
    return _("Someone else has already taken the seat in this challenge.")
