"""What a change would do, before it is made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from arbiter.tournaments.models import Bout, Entry
from arbiter.tournaments.pairing.derive import derive
from arbiter.tournaments.pairing.difference import Difference, difference
from arbiter.tournaments.pairing.draw import Draw, Match, Status
from arbiter.tournaments.pairing.ledger import Departure, Ledger
from arbiter.tournaments.selectors.progress import Progress
from arbiter.tournaments.selectors.titles import Titles


@dataclass(frozen=True, slots=True)
class Preview:
    revision: int
    set_aside: Sequence[Bout]  # played, but would no longer count
    stopped: Sequence[Bout]
    lines: Sequence[str]  # the weightiest first
    restored: Sequence[Bout]  # set aside, but would count again
    forfeited: Sequence[Bout] = ()  # begun, so lost and not called off

    @property
    def undoes_duels(self) -> bool:
        return bool(self.set_aside or self.stopped)


def preview_result(progress: Progress, *, bout: Bout, winner: int | None) -> Preview:
    ledger = progress.ledger.with_result(bout.meeting, bout.number, winner)
    return _preview(progress, ledger, about=bout)


def preview_reopening(progress: Progress, *, bout: Bout) -> Preview:
    return _preview(progress, progress.ledger.without_result(bout.meeting, bout.number), about=bout)


def preview_departure(progress: Progress, *, entry: Entry, disqualify: bool) -> Preview:
    departure = Departure(entry.pk, disqualify, progress.draw.has_qualifiers)
    preview = _preview(progress, progress.ledger.with_departure(departure))
    lost = [b for b in preview.stopped if entry in (b.home, b.away) and b.has_been_fought]
    return replace(preview, stopped=[b for b in preview.stopped if b not in lost], forfeited=lost)


def preview_return(progress: Progress, *, entry: Entry) -> Preview:
    return _preview(progress, progress.ledger.with_return(entry.pk))


def preview_late_entry(progress: Progress, *, entry: Entry) -> Preview:
    return _preview(progress, progress.ledger.with_latecomer(entry.pk))


def _preview(progress: Progress, ledger: Ledger, about: Bout | None = None) -> Preview:
    after = derive(progress.tournament.plan, ledger)
    were_aside, are_aside = map(progress.bouts_set_aside_by, (progress.draw, after))
    return Preview(
        revision=progress.tournament.revision,
        set_aside=[b for b in are_aside if b not in were_aside and b != about],
        restored=[b for b in were_aside if b not in are_aside],
        stopped=[b for b in progress.running_bouts_without_a_place_in(after) if b != about],
        lines=[
            *_the_title(progress, after),
            *_the_rest(progress, after, difference(progress.draw, after)),
        ],
    )


def _the_title(progress: Progress, after: Draw) -> Iterator[str]:
    if progress.champion and not after.is_finished:
        yield _("The tournament is no longer over, and has no champion yet.")
    elif after.ranking and (first := progress.entries[after.ranking[0]]) != progress.champion:
        yield _("%(name)s is the champion.") % {"name": first}


def _the_rest(progress: Progress, after: Draw, change: Difference) -> Iterator[str]:
    before, entries = progress.draw, progress.entries

    def terms(match: Match, titles: Titles) -> dict[str, object]:
        sides = list(zip((entries[each] for each in match.entrants), match.score, strict=True))
        (one, ones), (other, others) = sides if match.winner == match.home.entrant else sides[::-1]
        high, low = (ones, others) if match.winner else (others, ones)
        return {"round": titles.match(match), "one": one, "other": other, "score": f"{high}–{low}"}

    def bye(match: Match, titles: Titles) -> dict[str, object]:
        return {"round": titles.match(match), "name": entries[match.entrants[0]]}

    old, new = Titles(before), Titles(after)
    for match in change.rescored:
        yield _outcome(match) % terms(match, new)
    for match in change.dropped:
        yield _("%(round)s: %(other)s no longer meets %(one)s.") % terms(match, old)
    for match in change.lost_byes:
        yield _("%(round)s: %(name)s no longer has a bye.") % bye(match, old)
    for match in change.added:
        sentence = _outcome(match) if match.is_decided else _("%(round)s: %(other)s meets %(one)s.")
        yield sentence % terms(match, new)
    for match in change.new_byes:
        yield _("%(round)s: %(name)s has a bye.") % bye(match, new)
    for move in change.moves:
        places = {"name": entries[move.entrant], "old": move.before, "new": move.after}
        yield _("%(name)s moves from place %(old)d to place %(new)d.") % places
    if before.swiss_rounds and not after.is_finished:
        yield _("Rounds that are already announced stay as they are.")


def _outcome(match: Match) -> str:
    if not match.is_decided and match.duels:
        return _("%(round)s: the match between %(other)s and %(one)s stands at %(score)s.")
    if not match.is_decided:
        return _("%(round)s: the match between %(other)s and %(one)s is open.")
    if match.winner is None:
        return _("%(round)s: %(other)s and %(one)s draw.")
    if match.status is Status.PLAYED and match.best_of > 1:
        return _("%(round)s: %(one)s wins %(score)s against %(other)s.")
    return _("%(round)s: %(one)s wins against %(other)s.")
