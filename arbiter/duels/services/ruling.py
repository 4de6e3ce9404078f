"""Rulings, the review of held steps, concessions, and calling a duel off."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat, Step
from arbiter.duels.selectors.concessions import concession_of
from arbiter.duels.selectors.positions import latest_step, position_of
from arbiter.duels.selectors.rulings import undone_by, words_of
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.services.deadlines import forgive_last_miss, stop_clock
from arbiter.duels.services.locking import announce, locked, mark_changed
from arbiter.duels.services.recording import ask, record, show
from arbiter.duels.services.sealing import TooLate
from arbiter.duels.services.unsealing import return_orders
from rules.core import proof, rulings
from rules.core.events import Event, Part
from rules.core.judging import judge
from rules.core.referee import Entry, Position
from rules.core.refusals import Refused


def preview_ruling(*, duel: Duel, ruling: rulings.Ruling) -> Entry:
    """What the ruling would do. The entry holds secrets: show only its public parts."""
    if not duel.has_begun:
        raise Refused(_("The duel has not begun."))
    if duel.status == Duel.Status.CALLED_OFF and not isinstance(ruling, rulings.Remark):
        raise Refused(_("The duel was called off."))
    undone = undone_by(duel, ruling)
    earlier = position_of(duel, duel.steps.get(number=undone[0].number - 1)) if undone else None
    entry = judge(duel.referee, position_of(duel, latest_step(duel)), ruling, earlier=earlier)
    # A forum keeps the post of a ruling as it was sent, so the undo itself has to name it.
    lines = [_("Undone: %(ruling)s") % {"ruling": words_of(step)} for step in undone if step.ruling]
    return replace(entry, events=[*entry.events, *(Event("undone", t, Part.RULING) for t in lines)])


def make_ruling(
    *, duel: Duel, ruling: rulings.Ruling, after: int | None = None, player: User | None = None
) -> Step:
    """Put a ruling in the log. The caller must check that its author may make it.

    `after` is the latest step when the ruling was previewed. `player` takes the seat that an
    `Admit` adds. While a step is held for review, rulings are held with it.
    """
    with locked(duel.pk) as duel:
        if after is not None:
            check_is_latest(duel, after)
        entry = preview_ruling(duel=duel, ruling=ruling)
        was_held = duel.is_held
        step = record(
            duel,
            entry,
            kind=Step.Kind.RULING,
            cause=proof.ruling_cause(ruling),
            previous=latest_step(duel),
            undoes=next(iter(undone_by(duel, ruling)), None),
        )
        if isinstance(ruling, rulings.Admit):
            _add_seat(duel, ruling, player)
        if was_held:
            duel.save()
        else:
            _show(duel, [step], entry.position)
    return step


def check_is_latest(duel: Duel, number: int) -> None:
    if number != duel.latest:
        raise TooLate(_("The duel has moved on since the preview. Look at it again."))


def release_held_steps(*, duel: Duel) -> None:
    with locked(duel.pk) as duel:
        held = list(duel.steps.filter(number__gt=duel.shown))
        if held and duel.status != Duel.Status.CALLED_OFF:
            _show(duel, held, position_of(duel, held[-1]))


def concede(*, seat: Seat) -> Step:
    """Take a seat out of the fight at its own wish. A repeat gives the first concession's step."""
    with locked(seat.duel_id) as duel:
        if conceded := concession_of(duel, seat):
            return conceded
        if duel.status in (Duel.Status.OVER, Duel.Status.CALLED_OFF):
            raise TooLate(_("The duel has already ended."))
        if not duel.is_asking:
            raise Refused(_("You can concede only while the duel waits for orders."))
        if seat not in Snapshot(duel).fighting:
            raise TooLate(_("%(seat)s is already out of the fight.") % {"seat": seat})
        words = _("I concede.")
        return make_ruling(duel=duel, ruling=rulings.Retire(seat.name, reason=words, by=seat.name))


def call_off_duel(*, duel: Duel, why: str) -> None:
    """Stop a running duel for good, with no result. A step that is held is never shown."""
    with locked(duel.pk) as duel:
        if duel.status == Duel.Status.RUNNING:
            duel.status, duel.asking_title = Duel.Status.CALLED_OFF, ""
            ask(duel, ())
            stop_clock(duel)
            duel.notes.create(text=why)
            mark_changed(duel)
            announce(duel, signals.called_off, why=why)


def _show(duel: Duel, steps: Sequence[Step], position: Position) -> None:
    """Show steps that may hold rulings, and give back the orders that those overtake."""
    changing = [step for step in steps if step.changes_the_board]
    if not changing or not changing[-1].ruling:
        show(duel, steps, position, ask_anew=bool(changing))
        return
    why = words_of(changing[-1])
    show(duel, steps, position, why=why, unsealed=return_orders(duel, steps, why))
    if any(step.undoes for step in steps):
        forgive_last_miss(duel)


def _add_seat(duel: Duel, ruling: rulings.Admit, player: User | None) -> None:
    if player and any(seat.player_id == player.pk for seat in duel.seats.all()):
        raise Refused(_("%(player)s already has a seat in this duel.") % {"player": player})
    entrant = ruling.entrant
    duel.seats.create(
        name=entrant.name,
        team=entrant.team,
        sheet_data=entrant.sheet,
        player=player,
        has_accepted=True,
    )
    duel.refresh_from_db(fields=["seats"])
    prefetch_related_objects([duel], "seats")
