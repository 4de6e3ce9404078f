"""Writes the referee's entries into a locked duel's log, and shows them."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat, Step
from arbiter.duels.selectors.carrying import sheets_changed
from arbiter.duels.selectors.positions import shown_position
from arbiter.duels.services.deadlines import restart_clock, stop_clock
from arbiter.duels.services.hearings import open_hearing
from arbiter.duels.services.locking import announce, mark_changed
from arbiter.keys import new_key
from rules.core import proof
from rules.core.codec import Json, dump, load
from rules.core.referee import Entry, Position
from rules.core.secrecy import SecretEvent, split_secrets


def record(
    duel: Duel,
    entry: Entry,
    *,
    kind: Step.Kind,
    cause: Json,
    previous: Step | None,
    undoes: Step | None = None,
) -> Step:
    """Append a step, unseen as yet. `cause` is what brought it about, for the hash chain."""
    number = previous.number + 1 if previous else 0
    game, state = duel.game, entry.position.state
    outcome = duel.referee.outcome(entry.position)
    public = game.view(state, None)
    revealed, kept = split_secrets(
        duel.referee,
        entry,
        number=number,
        earlier=_still_secret(previous),
        undone=undoes.number if undoes else None,
    )
    result = proof.result_of(duel.referee, entry)
    seeding = load(duel.seeding, proof.Seeding)
    duel.latest = number
    return duel.steps.create(
        number=number,
        kind=kind,
        title=entry.title,
        events=dump([event for event in entry.events if not event.secret]),
        revealed=dump([replace(c, event=replace(c.event, secret=None)) for c in revealed]),
        secrets=dump(kept),
        board=dump(game.board(public)),
        position=dump(entry.position),
        ruling=cause.get("ruling"),
        undoes=undoes,
        chain=proof.next_link(previous.chain if previous else "", cause, result, seeding),
        given=cause.get("given", {}),
        seeding=duel.seeding,
        rolls=result["rolls"],
        tally=result["tally"],
        outcome=dump(outcome),
    )


def show(
    duel: Duel,
    steps: Sequence[Step],
    position: Position,
    *,
    ask_anew: bool = True,
    why: str = "",
    unsealed: Sequence[Seat] = (),
) -> None:
    """Let everyone see the steps up to the latest, whose position this is, and move the duel on.

    `why` is the ruling among them that changes the board, and `unsealed` whose orders it undid.
    """
    result_before = duel.outcome
    end_before = shown_position(duel) if result_before else None
    duel.shown = duel.latest
    duel.outcome = steps[-1].outcome
    if duel.status != Duel.Status.CALLED_OFF:
        duel.status = Duel.Status.OVER if duel.outcome else Duel.Status.RUNNING
    duel.ended_at = (duel.ended_at or timezone.now()) if duel.outcome else None
    if ask_anew:
        duel.asking_since = duel.shown
        duel.asking_title = "" if duel.outcome else duel.game.title(position.state)
        ask(duel, duel.referee.asked(position))
    if duel.outcome:
        stop_clock(duel)
    elif result_before:
        _reseed(duel)
    if duel.outcome or result_before:
        _carry_over(duel, end_before, position)
    mark_changed(duel, steps)
    if duel.outcome != result_before:
        announce(duel, signals.result_changed, why=why)
    if ask_anew and not duel.outcome:
        _wait_for_answers(duel, position, why, unsealed)


def begin_asking(duel: Duel, *, why: str = "", unsealed: Sequence[Seat] = ()) -> None:
    """Give the seats that are asked their whole time, and tell them that it is their move."""
    restart_clock(duel)
    announce(duel, signals.asking_began, why=why, unsealed=unsealed)


def ask(duel: Duel, names: Sequence[str]) -> None:
    duel.complete_at = None
    changed = [seat for seat in duel.seats.all() if seat.is_asked != (seat.name in names)]
    for seat in changed:
        seat.is_asked = not seat.is_asked
    Seat.objects.bulk_update(changed, ["is_asked"])


def _wait_for_answers(duel: Duel, position: Position, why: str, unsealed: Sequence[Seat]) -> None:
    if call := duel.game.ballots_wanted(position.state):
        open_hearing(duel, call)
    else:
        begin_asking(duel, why=why, unsealed=unsealed)


def _still_secret(step: Step | None) -> list[SecretEvent]:
    return load(step.secrets, list[SecretEvent]) if step else []


def _reseed(duel: Duel) -> None:
    """Give a reopened duel a new seed, since its end showed everyone the old one."""
    duel.server_seed = new_key()
    for seat in duel.seats.all():
        seat.entropy = ""
    Seat.objects.bulk_update(duel.seats.all(), ["entropy"])
    duel.seeding = dump(proof.Seeding(duel.server_seed))
    note = _("The duel is reopened with new dice. The hash of their seed begins %(hash)s.")
    duel.notes.create(text=note % {"hash": proof.seed_hash(duel.server_seed)[:16]})


def _carry_over(duel: Duel, end_before: Position | None, position: Position) -> None:
    for sheet, approved, data in sheets_changed(duel, end_before, position):
        sheet.approved, sheet.data = approved, data
        sheet.save(update_fields=["approved", "data"])
