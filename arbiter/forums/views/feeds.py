"""Atom feeds of a duel's steps, and of those of a chronicle's public duels."""

from datetime import datetime

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page, require_safe

from arbiter.chronicles.models import Chronicle
from arbiter.costly import mark_costly
from arbiter.duels.models import Duel, Step
from arbiter.forums import selectors
from arbiter.forums.portions import newest_entries
from arbiter.forums.posts.html import Feed
from arbiter.forums.views.outside import or_else, origin_of
from arbiter.guards import permit
from arbiter.limits import WINDOW_SECONDS, address_of, is_within_limit
from arbiter.permissions import Can, may
from arbiter.prose.characters import one_line
from arbiter.story.selectors.story import StoryStep
from arbiter.visitors import Visitor


@or_else()
@permit(Can.BROWSE, duel=selectors.open_duel)
@require_safe
@conditional_page
def duel_feed(request: HttpRequest, duel: Duel) -> HttpResponse:
    return _feed(request, duel, Step.objects.filter(duel=duel))


@or_else()
@permit(Can.BROWSE, chronicle=Chronicle)
@require_safe
@conditional_page
def chronicle_feed(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    if not may(Visitor(), Can.VISIT, chronicle):
        raise Http404
    steps = Step.objects.filter(duel__chronicle=chronicle, duel__visibility=Duel.Visibility.PUBLIC)
    return _feed(request, chronicle, steps)


def _feed(request: HttpRequest, subject: Duel | Chronicle, steps: QuerySet[Step]) -> HttpResponse:
    if not is_within_limit("feeds", address_of(request)):
        return HttpResponse(status=429, headers={"Retry-After": WINDOW_SECONDS})
    mark_costly(address_of(request))
    origin = origin_of(request)
    feed = Atom1Feed(
        title=one_line(str(subject)),
        link=origin + subject.get_absolute_url(),
        description="",
        language=get_language(),
        author_name="Duel Arcane",
        feed_url=origin + request.path,
    )
    for step, story in newest_entries(steps):
        title = _("%(step)s (undone)") if step.is_rewound and step.can_be_undone else "%(step)s"
        feed.add_item(
            title=one_line(f"{step.duel} · {title % {'step': step}}"),
            link=f"{origin}{step.duel.get_absolute_url()}#step-{step.number}",
            description=_told(step.duel, story, origin) if story else _("Read it on the site."),
            unique_id=f"urn:duelarcane:{step.duel_id}:{step.number}:{step.fingerprint}",
            pubdate=step.created_at,
            updateddate=_last_change(story) if story else step.created_at,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)


def _told(duel: Duel, step: StoryStep, origin: str) -> str:
    _heading, *post = selectors.post_of_step(duel, selectors.report_of(step), origin=origin)
    return Feed().page(post)


def _last_change(step: StoryStep) -> datetime:
    """A feed reader shows an entry's new narration or correction only if this has moved."""
    events = [*step.events, *(each.event for each in step.revealed)]
    edits = (event.numbers.get("edited_at") for event in events)
    narrated = (each.edited_at or each.at for each in step.narration)
    return max([step.at, *narrated, *map(datetime.fromisoformat, filter(None, edits))])
