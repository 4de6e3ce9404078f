"""What a ruling would change besides the board, in sentences for its preview."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arbiter.duels.models import Duel, Step
from arbiter.duels.selectors.carrying import sheets_changed
from arbiter.duels.selectors.deadlines import clock_of
from arbiter.duels.selectors.juries import jury_of
from arbiter.duels.selectors.positions import shown_position
from arbiter.duels.selectors.rulings import undone_by
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.forums.models import Delivery
from arbiter.tournaments.models import Bout
from arbiter.tournaments.selectors.previews import preview_reopening, preview_result
from arbiter.tournaments.selectors.progress import progress_of
from rules.core.codec import Json, dump
from rules.core.referee import Entry
from rules.core.rulings import Ruling


def consequences(duel: Duel, ruling: Ruling, entry: Entry) -> Iterator[str]:
    """Sentences that tell a storyteller what a ruling would do besides its own effect.

    `entry` is what the ruling would add to the log. No sentence holds a secret.
    """
    if not Step(ruling=dump(ruling)).changes_the_board:
        return
    undone, outcome = undone_by(duel, ruling), duel.referee.outcome(entry.position)
    sealed = _names(place.seat for place in Snapshot(duel).places if place.has_sealed)
    if undone and not undone[0].ruling:
        yield _(
            "“%(step)s” is marked as undone. Each player gets their order for it back as a draft, "
            "and whatever they have written or sealed since is kept aside for them."
        ) % {"step": undone[0]}
    elif sealed:
        yield _("These sealed orders go back to their players as drafts: %s.") % sealed
    if (jury := jury_of(duel)) and (jury.have_judged or jury.have_voted):
        yield _("The ballots that are in will not be counted.")
    if undone:
        yield from _written_since(duel, undone)
    if dump(outcome) != duel.outcome:
        yield from _of_new_result(duel, dump(outcome))
    end_before = shown_position(duel) if duel.outcome else None
    if sheets := _names(each[0] for each in sheets_changed(duel, end_before, entry.position)):
        restored = _("What the duel carried over is taken off these sheets: %s.")
        yield (_("The result carries over to these sheets: %s.") if outcome else restored) % sheets
    if not outcome and (clock := clock_of(duel)) and clock.is_timed:
        yield _("The time for the next step starts afresh.")


def _written_since(duel: Duel, undone: Sequence[Step]) -> Iterator[str]:
    if count := duel.narrations.filter(step__gte=undone[0].number).count():
        yield ngettext(
            "%(count)d piece of narration since then is marked as undone.",
            "%(count)d pieces of narration since then are marked as undone.",
            count,
        ) % {"count": count}
    if Delivery.objects.filter(step__in=undone, status=Delivery.Status.SENT).exists():
        yield _("What was sent to a forum stays there, and a post about this undo follows it.")


def _of_new_result(duel: Duel, outcome: Json | None) -> Iterator[str]:
    if not outcome:
        yield _("The duel is reopened, with new dice. Its result leaves the records and ladders.")
    elif duel.outcome:
        yield _("This replaces the duel's result, on the records and ladders too.")
    if hasattr(duel, "bout"):
        yield from _in_tournament(duel.bout, outcome)


def _in_tournament(bout: Bout, outcome: Json | None) -> Iterator[str]:
    if bout.is_set_aside or bout.status == Bout.Status.STOPPED or not bout.tournament.is_in_play:
        return
    progress = progress_of(bout.tournament)
    if outcome:
        preview = preview_result(progress, bout=bout, winner=bout.winner_by(outcome))
    else:
        preview = preview_reopening(progress, bout=bout)
    if preview.undoes_duels:
        yield _(
            "Later duels rest on this result: %s. They stand, and nobody is crowned, until a "
            "storyteller settles it at the tournament's desk."
        ) % _names([*preview.set_aside, *preview.stopped])
    else:
        yield from preview.lines


def _names(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))
