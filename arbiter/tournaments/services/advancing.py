"""Makes the duels agree with the draw. Running it again changes nothing, so it is safe to retry."""

from collections.abc import Iterator

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from arbiter.duels.models import Duel
from arbiter.tournaments.models import Bout, Entry, Tournament
from arbiter.tournaments.pairing.draw import Status
from arbiter.tournaments.selectors.previews import preview_result
from arbiter.tournaments.selectors.progress import Progress, progress_of
from arbiter.tournaments.selectors.titles import Titles
from arbiter.tournaments.services.bouts import forfeit_bout, start_bout, stop_bout
from arbiter.tournaments.services.locking import locked
from arbiter.tournaments.services.notifying import call_storytellers, tell
from rules.core.codec import dump
from rules.core.refusals import Refused

# Two absent players would otherwise forfeit together, and meet again, for ever.
REPLAYS_BEFORE_CALLING = 2


def advance_tournament(*, tournament_id: int) -> None:
    with locked(tournament_id) as tournament:
        if tournament.is_in_play and (record_results(tournament) or tournament.trouble):
            update_draw(tournament)


def unprocessed_bouts() -> QuerySet[Bout]:
    """The bouts whose duel is over, and has changed since its tournament last looked."""
    bouts = Bout.objects.filter(duel__status=Duel.Status.OVER, duel__revision__gt=F("heard"))
    bouts = bouts.exclude(tournament__status=Tournament.Status.CALLED_OFF)
    return bouts.exclude(status=Bout.Status.STOPPED)


def record_results(tournament: Tournament) -> bool:
    """Copy the results of finished duels into their bouts.

    Whether any result was new. One that would undo later duels waits for a storyteller.
    """
    has_news = False
    for bout in unprocessed_bouts().filter(tournament=tournament).select_related("duel"):
        winner = bout.winner_by(bout.duel)
        is_news = bout.is_running or winner != bout.winner_id
        bout.heard = bout.duel.revision
        bout.is_in_doubt = (
            is_news
            and bout.is_decided
            and preview_result(progress_of(tournament), bout=bout, winner=winner).undoes_duels
        )
        if is_news and not bout.is_in_doubt:
            bout.status, bout.winner_id, has_news = Bout.Status.DECIDED, winner, True
        bout.save()
        if bout.is_in_doubt:
            message = _("%(duel)s has another result, which would undo later duels.")
            call_storytellers(tournament, message % {"duel": bout})
    return has_news


def update_draw(tournament: Tournament) -> None:
    """Stop and start a locked tournament's duels so that they match its draw, and save it."""
    progress = progress_of(tournament)
    draw = progress.draw
    for bout in progress.running_bouts_without_a_place_in(draw):
        if leaver := next((side for side in (bout.home, bout.away) if side.has_left), None):
            forfeit_bout(bout, leaver=leaver)
        stop_bout(bout, why=_("Called off: the tournament no longer needs this duel."))
    tournament.trouble = "\n".join(_start_duels_that_are_due(progress))
    tournament.announced_rounds = dump(draw.swiss_rounds)
    tournament.status = Tournament.Status.OVER if draw.is_finished else Tournament.Status.RUNNING
    tournament.revision += 1
    tournament.save()
    _record_places(progress)
    for trouble in tournament.trouble.splitlines():
        call_storytellers(tournament, trouble)
    if champion := progress.champion:
        crowned = _("%(name)s is the champion.") % {"name": champion}
        tell(tournament, progress.field, f"champion-{champion.pk}", crowned)


def _start_duels_that_are_due(progress: Progress) -> Iterator[str]:
    """Yields why a duel cannot start. One broken sheet must not hold up the other matches."""
    titles = Titles(progress.draw)
    for match in progress.draw.matches:
        if match.status is Status.READY and len(progress.bouts_of(match)) == match.duels:
            home, away = (progress.entries[entrant] for entrant in match.entrants)
            try:
                start_bout(progress.tournament, match, home, away, titles.match(match))
            except Refused as refusal:
                message = _("%(one)s vs %(other)s cannot start. %(why)s")
                yield message % {"one": home, "other": away, "why": refusal}
            if match.duels - match.best_of + 1 >= REPLAYS_BEFORE_CALLING:
                message = _("%(one)s and %(other)s keep drawing. You can award their duel.")
                call_storytellers(progress.tournament, message % {"one": home, "other": away})


def _record_places(progress: Progress) -> None:
    places = {entrant: place for place, entrant in enumerate(progress.draw.ranking, start=1)}
    moved = [entry for entry in progress.entries.values() if entry.place != places.get(entry.pk)]
    for entry in moved:
        entry.place = places.get(entry.pk)
    Entry.objects.bulk_update(moved, ["place"])
