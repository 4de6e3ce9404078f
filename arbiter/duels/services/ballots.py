"""Sealing a ballot or a vote, and counting them into the duel's log."""

from collections import Counter

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from arbiter.accounts.models import User
from arbiter.duels import signals
from arbiter.duels.models import Duel, SealedBallot
from arbiter.duels.selectors.juries import Jury, jury_of
from arbiter.duels.services.locking import announce, locked, mark_changed
from arbiter.duels.services.ruling import make_ruling
from arbiter.duels.services.sealing import TooLate
from rules.core.ballots import MAX_JUDGES, Ballot, read_ballot, seat_called
from rules.core.codec import dump, load
from rules.core.refusals import Refused
from rules.core.rulings import Judgement


def seal_ballot(*, duel: Duel, author: User, step: int, ballot: Ballot) -> SealedBallot:
    """Seal a judge's ballot or a member's vote, in place of any earlier one. The last one counts.

    `step` names the hearing. The same ballot sent again changes nothing, even once it is counted.
    """
    with locked(duel.pk) as duel:
        earlier = author.ballots.filter(hearing__duel=duel, hearing__step=step).first()
        jury = jury_of(duel)
        if jury is None or jury.hearing.step != step:
            if earlier and _is_same(earlier, ballot):
                return earlier
            raise TooLate(_("The duel has moved on, and takes this ballot no more."))
        is_vote = author not in jury.judges
        content = dump(_read_vote(jury, author, ballot) if is_vote else _read(jury, ballot))
        sealed = jury.hearing.ballots.update_or_create(
            author=author, defaults={"content": content, "is_vote": is_vote}
        )[0]
        if not is_vote and (earlier is None or earlier.is_vote):
            duel.notes.create(text=_("%(judge)s has sealed a ballot.") % {"judge": author})
            mark_changed(duel)
        announce(duel, signals.ballot_sealed, author=author)
        count_if_complete(duel=duel)
    return sealed


def count_if_complete(*, duel: Duel) -> None:
    """Count the ballots if nobody is left to wait for. It is safe to call at any time."""
    with locked(duel.pk) as duel:
        if (jury := jury_of(duel)) and jury.is_complete:
            by = _("The judges") if jury.have_judged else _("The members")
            count_ballots(jury, reason=_("The ballots are opened."), by=by)


def close_hearing_if_due(duel: Duel) -> None:
    """In a locked duel: once the time is up, count what is in, or else call for stand-ins."""
    due = duel.hearings.filter(is_overdue=False, closes_at__lte=timezone.now())
    has_run_out = due.filter(step=duel.asking_since).exists()
    due.update(is_overdue=True)
    if has_run_out:
        count_if_complete(duel=duel)
        if duel.is_with_judges:
            announce(duel, signals.ballots_wanted)


def count_now(*, duel: Duel, by: User, step: int) -> None:
    """A storyteller ends the wait, and counts the ballots that are in."""
    with locked(duel.pk) as duel:
        jury = jury_of(duel)
        if jury is None or jury.hearing.step != step:
            raise TooLate(_("These ballots have been counted already."))
        if not (jury.have_judged or jury.have_voted):
            raise Refused(_("There is no ballot to count yet."))
        count_ballots(jury, reason=_("The ballots that are in are opened."), by=str(by))


def count_ballots(jury: Jury, *, reason: str, by: str) -> None:
    """In a locked duel: put the jury's ballots, and the totals of its votes, in the log."""
    sealed = jury.hearing.ballots.select_related("author")
    ballots = [
        replace(load(each.content, Ballot), judge=each.author.username)
        for each in sealed.filter(author__in=jury.have_judged)[:MAX_JUDGES]
    ]
    voters = set(jury.have_voted)
    votes = Counter(each.content["winner"] for each in sealed if each.author in voters)
    totals = {seat: votes[seat] for seat in jury.call.seats if votes[seat]}
    make_ruling(duel=jury.duel, ruling=Judgement(tuple(ballots), totals, reason=reason, by=by))


def _read(jury: Jury, ballot: Ballot) -> Ballot:
    return replace(read_ballot(jury.call, ballot), judge="")


def _read_vote(jury: Jury, author: User, ballot: Ballot) -> Ballot:
    if author not in jury.voters:
        raise Refused(_("You are not a judge of this duel, and have no vote in it."))
    if ballot.scores or ballot.comment or not ballot.winner:
        raise Refused(_("A vote names a winner, and nothing more."), field="winner")
    return Ballot(winner=seat_called(jury.call, ballot.winner, field="winner"))


def _is_same(sealed: SealedBallot, ballot: Ballot) -> bool:
    return load(sealed.content, Ballot) == replace(ballot, comment=ballot.comment.strip())
