"""The talk beside a duel."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.guards import HtmxRequest, permit
from arbiter.pages.repeats.middleware import interrupted_since
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_on
from arbiter.story.addresses import find_comment, place_of_talk
from arbiter.story.forms import TalkForm
from arbiter.story.models import Comment
from arbiter.story.selectors.talk import comments_for, sequence_for, whisper_audience
from arbiter.story.services import talking
from arbiter.story.views.limits import check_rate, render_form
from arbiter.visitors import Visitor, visitor_of

COMMENTS_PER_PAGE = 30


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
def talk(request: HttpRequest, duel: Duel) -> HttpResponse:
    """The newest page of the talk, or the page `before` a comment."""
    before = request.GET.get("before", "")
    context = talk_context(
        visitor_of(request),
        duel,
        before=int(before[:18]) if before.isdecimal() else None,
        whisper=request.GET.get("whisper", ""),
    )
    return render(request, "story/talk.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.TALK, duel=find_duel)
def say(request: HtmxRequest, duel: Duel) -> HttpResponse:
    visitor = visitor_of(request)
    if request.method == "GET":  # after signing in
        return redirect(place_of_talk(duel))
    form = TalkForm(request.POST, visitor=visitor, duel=duel)
    if form.is_valid():
        with refusals_on(form):
            check_rate(request, "talk")
            since = interrupted_since(request)
            talking.say(duel=duel, by=visitor, unless_said_since=since, **form.cleaned_data)
            return HttpResponse(status=204) if request.htmx else redirect(place_of_talk(duel))
    context = talk_context(visitor, duel) | {"talk_form": form}
    return render_form(request, "story/talk.html", context, form)


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
def comment(request: HttpRequest, duel: Duel, comment: int) -> HttpResponse:
    visitor = visitor_of(request)
    found = find_comment(visitor, duel, comment)
    context = {
        "duel": duel,
        "comment": found,
        "may_remove": found.is_by(visitor) and not found.is_hidden,
        "may_hide": may(visitor, Can.RUN, duel),
    }
    return render(request, "story/one_comment.html", context)


def _newest_talk(
    visitor: Visitor, duel: Duel, before: int | None
) -> tuple[dict[str, int], list[Comment]]:
    """The visitor's count of changes, and a page of comments with one to spare, newest first."""
    if duel.lacks("sequences") and duel.lacks("comments"):
        return {"public": 0, "whispers": 0}, []
    # Counted before the comments are read, so that one sent in between is fetched, not missed.
    sequence = sequence_for(duel.pk, whisper_audience(visitor, duel))
    readable = comments_for(visitor, duel).order_by("-pk")
    if before is not None:
        readable = readable.filter(pk__lt=before)
    return sequence, list(readable[: COMMENTS_PER_PAGE + 1])


def talk_context(
    visitor: Visitor, duel: Duel, *, before: int | None = None, whisper: str = ""
) -> dict[str, Any]:
    sequence, newest = _newest_talk(visitor, duel, before)
    comments = newest[:COMMENTS_PER_PAGE][::-1]
    if newest and not whisper:  # so that the answer to a whisper is not public by mistake
        whisper = str(newest[0].whisper_seat_id or "")
    form = TalkForm(None, visitor=visitor, duel=duel, initial={"whisper": whisper})
    return {
        "duel": duel,
        "comments": comments,
        "earlier_than": comments[0].pk if len(newest) > COMMENTS_PER_PAGE else None,
        "sequence": sequence,
        "talk_form": form if may(visitor, Can.TALK, duel) else None,
        "may_arrange": may(visitor, Can.ARRANGE, duel),
    }
