"""Hiding what someone else wrote, and removing what one wrote oneself."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_messages
from arbiter.story.addresses import find_comment, find_post, place_in_story, place_of_talk
from arbiter.story.models import Comment, Narration
from arbiter.story.services import moderating
from arbiter.visitors import user_of, visitor_of


@require_POST
@permit(Can.RUN, duel=find_duel)
@limited("writes")
def hide(
    request: HttpRequest, duel: Duel, correction: int | None = None, **named: int
) -> HttpResponse:
    by, is_hidden = user_of(request), "show" not in request.POST
    if correction is None:
        writing = _find(request, duel, **named)
        moderating.set_hidden(writing=writing, by=by, is_hidden=is_hidden)
        return redirect(writing)
    version = get_object_or_404(duel.corrections, pk=correction)
    moderating.set_hidden(writing=version, by=by, is_hidden=is_hidden)
    seat = version.seat_id or 0
    return redirect(find_post(duel, narration=version.narration_id, step=version.step, seat=seat))


@require_POST
@permit(Can.WATCH, duel=find_duel)
@limited("writes")
def remove(request: HttpRequest, duel: Duel, **named: int) -> HttpResponse:
    writing = _find(request, duel, **named)
    with refusals_as_messages(request):
        moderating.remove(writing=writing, by=visitor_of(request))
    if isinstance(writing, Comment):
        return redirect(place_of_talk(duel))
    return redirect(place_in_story(duel, writing.step))


def _find(request: HttpRequest, duel: Duel, **named: int) -> Narration | Comment:
    if "comment" in named:
        return find_comment(visitor_of(request), duel, named["comment"])
    return get_object_or_404(duel.narrations, pk=named["narration"])
