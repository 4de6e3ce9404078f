from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from arbiter.costly import costly
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.guards import permit
from arbiter.permissions import Can
from arbiter.replays.charts import charts_of, columns_of
from arbiter.replays.selectors import moments_of
from arbiter.story.selectors.story import story_steps
from arbiter.visitors import visitor_of


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
@costly
def replay(request: HttpRequest, duel: Duel, number: int = 0) -> HttpResponse:
    if not duel.has_begun or number > duel.shown:
        raise Http404
    seat = visitor_of(request).seat_in(duel)
    [step] = story_steps(duel, seat, first=number, last=number)
    course = moments_of(duel)
    context = {
        "duel": duel,
        "snapshot": Snapshot(duel, seat),
        "step": step,
        "course": course,
        "charts": charts_of(course, now=number),
        "columns": columns_of(course),
        "is_replay": True,
    }
    return render(request, "replays/replay.html", context)
