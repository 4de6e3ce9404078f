"""Signing up, approval and check-in."""

from collections.abc import Iterable
from itertools import count

from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import PLAYING_ROLES
from arbiter.notices.services import retract
from arbiter.sheets.models import Sheet
from arbiter.tournaments.models import Entry, Member, Tournament
from arbiter.tournaments.services.advancing import update_draw
from arbiter.tournaments.services.locking import locked, log
from arbiter.tournaments.services.notifying import take_back, tell_status
from rules.core.refusals import Refused
from rules.core.setup import MAX_NAME_LENGTH
from rules.core.spelling import key as folded


def sign_up(
    *, tournament: Tournament, player: User, sheet: Sheet, team: str = "", stake: str = ""
) -> Entry:
    with locked(tournament.pk) as tournament:
        if not tournament.is_signing_up:
            raise Refused(_("This tournament takes no sign-ups now."))
        if sheet.owner_id != player.pk:
            raise Refused(_("Choose one of your own characters."), field="sheet")
        was_declined = tournament.members.filter(sheet=sheet, entry__status=Entry.Status.DECLINED)
        needs_approval = tournament.sign_up == Tournament.SignUp.APPROVAL or was_declined.exists()
        entry = enrol(tournament, sheet, team=team, stake=stake)
        if tournament.stakes and not entry.stake:
            raise Refused(_("Say what you put up."), field="stake")
        if needs_approval:
            entry.status = Entry.Status.PENDING
        entry.has_checked_in |= tournament.is_checking_in
        entry.save()
    return entry


def enrol(tournament: Tournament, sheet: Sheet, *, team: str = "", stake: str = "") -> Entry:
    """Add a character to a locked tournament. After the start, it waits to be admitted."""
    former = tournament.entries.filter(status__in=Entry.TURNED_AWAY)
    for entry in former.filter(members__player=sheet.owner_id or 0):
        leave_entry(entry, sheet.owner_id)
    if sheet.is_npc and not tournament.has_teams:
        former.filter(members__sheet=sheet).delete()
    _check_eligible(tournament, sheet)
    team = " ".join(team.split())
    if tournament.has_teams and not team:
        raise Refused(_("Name the team that %(name)s is in.") % {"name": sheet}, field="team")
    taken = {folded(name): pk for pk, name in tournament.entries.values_list("pk", "name")}
    if tournament.has_teams and folded(team) in taken:
        entry = tournament.entries.get(pk=taken[folded(team)])
        if entry.members.count() >= tournament.team_size or entry.status == entry.Status.DECLINED:
            raise Refused(_("The team %(name)s has no room.") % {"name": entry}, field="team")
    else:
        name = team if tournament.has_teams else sheet.name
        entry = Entry(tournament=tournament, name=_unused(name, taken))
        _check_room(tournament, entry)
    if not tournament.is_gathering:
        entry.status = Entry.Status.PENDING
    entry.has_checked_in |= sheet.is_npc and not tournament.has_teams
    entry.stake = entry.stake or " ".join(stake.split())
    entry.save()
    entry.members.create(
        tournament=tournament,
        player=sheet.owner,
        sheet=sheet,
        name=_unused(sheet.name, tournament.members.values_list("name", flat=True)),
        sheet_data=sheet.approved,
    )
    return entry


def leave_entry(entry: Entry, player_id: int | None) -> None:
    """Take a player out of an entry that is not in the draw. The last to leave ends it."""
    retract(f"{entry.tournament.topic}:", users=[player_id])
    entry.members.filter(player=player_id).delete()
    if not entry.members.exists():
        entry.delete()


def _unused(name: str, names: Iterable[str]) -> str:
    """The name, with a number after it if it is taken. It then stands in every duel."""
    taken = set(map(folded, names))
    numbered = (f"{name[: MAX_NAME_LENGTH - 4]} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if folded(each) not in taken)


def check_in(*, tournament: Tournament, player: User) -> Entry:
    with locked(tournament.pk) as tournament:
        entry = own_entry(tournament, player)
        if not tournament.is_checking_in:
            raise Refused(_("Check-in is not open."))
        entry.has_checked_in = True
        entry.save()
        take_back(tournament, "check-in", [entry])
    return entry


def own_entry(tournament: Tournament, player: User) -> Entry:
    if entry := tournament.entries.filter(members__player=player).first():
        return entry
    raise Refused(_("You have not signed up for this tournament."))


def admit(*, entry: Entry, by: User, seen: int | None = None) -> None:
    """Approve an entry. After the start, it joins the draw as the last seed."""
    with locked(entry.tournament_id, seen=seen) as tournament:
        entry = tournament.entries.get(pk=entry.pk)
        if entry.is_in_draw or not (tournament.is_gathering or tournament.is_running):
            raise Refused(_("%(name)s cannot be admitted now.") % {"name": entry})
        _check_room(tournament, entry)
        entry.status = Entry.Status.ENTERED
        if tournament.is_running:
            if entry.members.count() < tournament.team_size:
                raise Refused(_("The team %(name)s is not complete.") % {"name": entry})
            entry.seed, entry.is_late = tournament.entries.exclude(seed=None).count() + 1, True
        entry.save()
        if tournament.is_running:
            update_draw(tournament)
        log(tournament, by, _("Admitted %(name)s.") % {"name": entry})
        tell_status(tournament, entry, _("Your entry is approved."))


def decline(*, entry: Entry, by: User, reason: str = "") -> None:
    with locked(entry.tournament_id) as tournament:
        undrawn = tournament.entries.filter(pk=entry.pk, seed=None)
        if not undrawn.update(status=Entry.Status.DECLINED):
            raise Refused(_("%(name)s is in the draw. Withdraw them instead.") % {"name": entry})
        log(tournament, by, f"{_('Declined %(name)s.') % {'name': entry}} {reason}".strip())
        take_back(tournament, "check-in", [entry])
        tell_status(tournament, entry, f"{_('Your entry is declined.')} {reason}".strip())


def _check_eligible(tournament: Tournament, sheet: Sheet) -> None:
    names = {"name": sheet, "player": sheet.owner}
    players = tournament.chronicle.memberships.filter(role__in=PLAYING_ROLES)
    if (sheet.chronicle_id, sheet.system) != (tournament.chronicle_id, tournament.system):
        raise Refused(_("Choose a character for this game in this chronicle."), field="sheet")
    if sheet.approved is None:
        raise Refused(_("%(name)s's sheet is not approved yet.") % names, field="sheet")
    if sheet.is_npc:
        if tournament.members.filter(sheet=sheet).exists():
            raise Refused(_("%(name)s is in this tournament already.") % names, field="sheet")
    elif sheet.owner is None or not players.filter(user=sheet.owner).exists():
        raise Refused(_("%(name)s has no player in the chronicle.") % names, field="sheet")
    elif tournament.members.filter(player=sheet.owner).exists():
        raise Refused(_("%(player)s already has a character in this tournament.") % names)


def _check_room(tournament: Tournament, entry: Entry) -> None:
    others = tournament.entries.exclude(pk=entry.pk)
    out = (Entry.Status.PENDING, *Entry.TURNED_AWAY)
    if others.exclude(status__in=out).count() >= tournament.most_entrants:
        message = _("This tournament is full: it takes %(most)d entrants.")
        raise Refused(message % {"most": tournament.most_entrants})


def pass_entries_to(*, sheet: Sheet, player: User) -> None:
    """Have a sheet's new owner play its entries, in tournaments where they have no other."""
    taken = Member.objects.filter(player=player).values("tournament")
    for member in sheet.entries.filter(player=None):
        Member.objects.filter(pk=member.pk).exclude(tournament__in=taken).update(player=player)
