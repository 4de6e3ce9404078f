"""Makes the duels agree with the draw. Running it again changes nothing, so it is safe to retry."""

from collections.abc import Iterator

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from arbiter.duels.models import Duel
from arbiter.tournaments.models import Bout, Entry, Tournament
from arbiter.tournaments.selectors.hold_ups import matches_without_a_duel
from arbiter.tournaments.selectors.previews import preview_reopening, preview_result
from arbiter.tournaments.selectors.progress import Progress, progress_of
from arbiter.tournaments.services.bouts import forfeit_bout, start_bout, stop_bout
from arbiter.tournaments.services.locking import locked
from arbiter.tournaments.services.notifying import take_back, update_news
from rules.core.codec import dump
from rules.core.refusals import Refused


def advance_tournament(*, tournament_id: int) -> None:
    with locked(tournament_id) as tournament:
        if not tournament.is_in_play:
            return
        if record_results(tournament) or tournament.trouble:
            update_draw(tournament)
        else:
            mark_set_aside(progress_of(tournament))


def unprocessed_bouts() -> QuerySet[Bout]:
    """The bouts whose duel has ended, or been reopened, since its tournament last looked."""
    running = Q(status=Bout.Status.RUNNING)
    ended = Q(duel__status=Duel.Status.OVER, duel__revision__gt=F("heard"))
    reopened = Q(duel__status=Duel.Status.RUNNING, duel__revision__gt=F("heard")) & ~running
    bouts = Bout.objects.filter((ended & ~Q(status=Bout.Status.STOPPED)) | reopened)
    return bouts.exclude(tournament__status=Tournament.Status.CALLED_OFF)


def record_results(tournament: Tournament) -> bool:
    """Copy what has become of the duels into their bouts, and say whether any of it was new.

    A change that would undo later duels is only put in doubt, and waits for a storyteller.
    """
    has_news = False
    for bout in unprocessed_bouts().filter(tournament=tournament).select_related("duel"):
        before = (bout.status, bout.winner_id, bout.is_in_doubt)
        if bout.status == Bout.Status.STOPPED:
            stop_bout(bout, why=_("Called off: the tournament no longer needs this duel."))
            continue
        bout.heard, is_new_doubt = bout.duel.revision, not bout.is_in_doubt
        bout.is_in_doubt = _would_undo_later_duels(tournament, bout)
        if not bout.is_in_doubt:
            follow_duel(bout)
        elif is_new_doubt:
            end_last_call(tournament)
        bout.save()
        # A doubt's wording changes when its duel ends again.
        has_news |= before != (bout.status, bout.winner_id, False) or bout.is_in_doubt
    return has_news


def follow_duel(bout: Bout) -> None:
    """Give a bout, unsaved, the result that its duel has now, or none if the duel runs again."""
    is_over = bout.duel.status == Duel.Status.OVER
    bout.status = Bout.Status.DECIDED if is_over else Bout.Status.RUNNING
    bout.winner_id, bout.is_in_doubt = bout.winner_by(bout.duel.outcome), False


def update_draw(tournament: Tournament) -> None:
    """Stop and start a locked tournament's duels so that they match its draw, and save it."""
    progress = progress_of(tournament)
    draw = progress.draw
    for bout in progress.bouts_set_aside_by(draw):
        if bout.is_in_doubt:  # nothing rests on it any more
            follow_duel(bout)
            bout.save()
    for bout in progress.running_bouts_without_a_place_in(draw):
        if leaver := next((side for side in (bout.home, bout.away) if side.has_left), None):
            forfeit_bout(bout, leaver=leaver)
        stop_bout(bout, why=_("Called off: the tournament no longer needs this duel."))
    troubles = list(_start_duels_that_are_due(progress_of(tournament)))
    is_over = draw.is_finished and not progress.in_doubt
    if is_over or set(troubles) - set(tournament.trouble.splitlines()):
        end_last_call(tournament)
    tournament.trouble = "\n".join(troubles)
    tournament.announced_rounds = dump(draw.swiss_rounds)
    tournament.status = Tournament.Status.OVER if is_over else Tournament.Status.RUNNING
    tournament.revision += 1
    tournament.save()
    progress = progress_of(tournament)
    mark_set_aside(progress)
    _record_places(progress)
    update_news(progress)


def mark_set_aside(progress: Progress) -> None:
    """Record which duels have lost their place in the draw, for the ladder and their pages."""
    aside = {bout.pk for bout in progress.bouts_set_aside_by(progress.draw)}
    bouts = [*progress.bouts, *progress.forfeits]
    changed = [bout for bout in bouts if bout.is_set_aside != (bout.pk in aside)]
    for bout in changed:
        bout.is_set_aside = bout.pk in aside
    Bout.objects.bulk_update(changed, ["is_set_aside"])


def end_last_call(tournament: Tournament) -> None:
    """End the last call, if one stands. A new hold-up does, so that each gets the whole wait."""
    if tournament.last_call_at:
        tournament.last_call_at = None
        tournament.save(update_fields=["last_call_at"])
        take_back(tournament, "last-call:")


def _would_undo_later_duels(tournament: Tournament, bout: Bout) -> bool:
    if bout.is_running:
        return False
    if bout.duel.status != Duel.Status.OVER:
        return preview_reopening(progress_of(tournament), bout=bout).undoes_duels
    winner = bout.winner_by(bout.duel.outcome)
    return (
        winner != bout.winner_id
        and preview_result(progress_of(tournament), bout=bout, winner=winner).undoes_duels
    )


def _start_duels_that_are_due(progress: Progress) -> Iterator[str]:
    """Yields why a duel cannot start. One broken sheet must not hold up the other matches."""
    for match in matches_without_a_duel(progress):
        try:
            start_bout(progress, match)
        except Refused as refusal:
            home, away = (progress.entries[entrant] for entrant in match.entrants)
            message = _("%(one)s vs %(other)s cannot start. %(why)s")
            yield message % {"one": home, "other": away, "why": " ".join(str(refusal).split())}


def _record_places(progress: Progress) -> None:
    places = {entry.pk: place for place, entry in enumerate(progress.ranking, start=1)}
    moved = [entry for entry in progress.entries.values() if entry.place != places.get(entry.pk)]
    for entry in moved:
        entry.place = places.get(entry.pk)
    Entry.objects.bulk_update(moved, ["place"])
