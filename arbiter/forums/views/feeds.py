"""Atom feeds of a duel's steps, and of those of a chronicle's public duels."""

from collections.abc import Iterable
from datetime import datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import get_language
from django.views.decorators.http import conditional_page, require_safe

from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel
from arbiter.forums import selectors
from arbiter.forums.posts.html import Feed
from arbiter.forums.views.outside import or_else, origin_of
from arbiter.guards import permit
from arbiter.permissions import Can, may
from arbiter.prose.characters import one_line
from arbiter.story.selectors.story import StoryStep, story_steps
from arbiter.visitors import Visitor

MAX_ENTRIES = 30


@or_else()
@permit(Can.BROWSE, duel=selectors.open_duel)
@require_safe
@conditional_page
def duel_feed(request: HttpRequest, duel: Duel) -> HttpResponse:
    steps = story_steps(duel, first=duel.shown - MAX_ENTRIES + 1)
    return _feed(request, duel, ((duel, step) for step in reversed(steps)))


@or_else()
@permit(Can.BROWSE, chronicle=Chronicle)
@require_safe
@conditional_page
def chronicle_feed(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    if not may(Visitor(), Can.VISIT, chronicle):
        raise Http404
    return _feed(request, chronicle, selectors.newest_public_steps(chronicle, most=MAX_ENTRIES))


def _feed(
    request: HttpRequest, subject: Duel | Chronicle, steps: Iterable[tuple[Duel, StoryStep]]
) -> HttpResponse:
    origin = origin_of(request)
    feed = Atom1Feed(
        title=one_line(str(subject)),
        link=origin + subject.get_absolute_url(),
        description="",
        language=get_language(),
        author_name="Duel Arcane",
        feed_url=origin + request.path,
    )
    for duel, step in steps:
        report = selectors.report_of(step)
        _heading, *post = selectors.post_of_step(duel, report, origin=origin)
        feed.add_item(
            title=one_line(f"{duel} · {report.heading}"),
            link=f"{origin}{duel.get_absolute_url()}#step-{step.number}",
            description=Feed().page(post),
            unique_id=f"urn:duelarcane:{duel.pk}:{step.number}:{step.fingerprint}",
            pubdate=step.at,
            updateddate=_last_change(step),
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)


def _last_change(step: StoryStep) -> datetime:
    """A feed reader shows an entry's new narration or correction only if this has moved."""
    events = [*step.events, *(each.event for each in step.revealed)]
    edits = (event.numbers.get("edited_at") for event in events)
    narrated = (each.edited_at or each.at for each in step.narration)
    return max([step.at, *narrated, *map(datetime.fromisoformat, filter(None, edits))])
