"""What tournaments put on the storyteller's dashboard."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.panel.dashboard import Need, on_dashboard
from arbiter.panel.scope import in_chronicles_run_by
from arbiter.permissions import Can, may
from arbiter.tournaments.admin.base import desk_url
from arbiter.tournaments.models import Bout, Entry, Tournament
from arbiter.tournaments.selectors.news import doubt_in_words
from arbiter.visitors import Visitor


@on_dashboard(_("Tournaments that wait for you"), icon="trophy", position=35)
def hold_ups(visitor: Visitor) -> Iterator[Need]:
    for tournament in in_chronicles_run_by(visitor, Tournament.objects.exclude(trouble="")):
        yield Need(tournament.name, desk_url(tournament.pk), tournament.trouble)
    in_doubt = Bout.objects.filter(is_in_doubt=True).select_related("home", "away", "tournament")
    in_doubt = in_doubt.exclude(tournament__status=Tournament.Status.CALLED_OFF)
    for bout in in_chronicles_run_by(visitor, in_doubt):
        url = reverse("admin:tournaments_bout_result", args=[bout.pk])
        yield Need(
            f"{bout.tournament}: {bout}",
            url if may(visitor, Can.RULE, bout.duel) else desk_url(bout.tournament_id),
            f"{doubt_in_words(bout)} {gettext('Say what stands.')}",
        )


@on_dashboard(_("Entrants to approve"), icon="how_to_reg", position=60)
def pending_entries(visitor: Visitor) -> Iterator[Need]:
    pending = Entry.objects.select_related("tournament").filter(
        status=Entry.Status.PENDING,
        tournament__status__in=[Tournament.Status.GATHERING, Tournament.Status.RUNNING],
    )
    for entry in in_chronicles_run_by(visitor, pending):
        yield Need(entry.name, desk_url(entry.tournament_id), entry.tournament.name)
