"""Rulings, the review of held steps, concessions, and calling a duel off."""

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.duels import signals
from arbiter.duels.models import Duel, Order, Seat, Step
from arbiter.duels.selectors.concessions import concession_of
from arbiter.duels.selectors.positions import last_standing_step, latest_step, position_of
from arbiter.duels.services.deadlines import stop_clock
from arbiter.duels.services.locking import announce, locked, mark_changed
from arbiter.duels.services.recording import ask, record, show
from arbiter.duels.services.sealing import TooLate, unseal
from rules.core import proof, rulings
from rules.core.judging import judge
from rules.core.referee import Entry
from rules.core.refusals import Refused

# These leave the board as it was, so orders sealed before them still stand.
_HARMLESS = (rulings.Remark, rulings.Allow, rulings.EnterDice)


def preview_ruling(*, duel: Duel, ruling: rulings.Ruling) -> Entry:
    """What the ruling would do. The entry holds secrets: show only its public parts."""
    if not duel.has_begun:
        raise Refused(_("The duel has not begun."))
    if duel.status == Duel.Status.CALLED_OFF and not isinstance(ruling, rulings.Remark):
        raise Refused(_("The duel was called off."))
    undone = last_standing_step(duel) if isinstance(ruling, rulings.Undo) else None
    earlier = position_of(duel, duel.steps.get(number=undone.number - 1)) if undone else None
    return judge(duel.referee, position_of(duel, latest_step(duel)), ruling, earlier=earlier)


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
            undoes=last_standing_step(duel) if isinstance(ruling, rulings.Undo) else None,
        )
        if isinstance(ruling, rulings.Admit):
            _add_seat(duel, ruling, player)
        if was_held:
            duel.save()
        elif isinstance(ruling, _HARMLESS):
            show(duel, [step], entry.position, ask_anew=False)
        else:
            for order in Order.objects.sealed_in(duel).select_related("seat"):
                unseal(order, step=step.number + 1)
            show(duel, [step], entry.position)
    return step


def check_is_latest(duel: Duel, number: int) -> None:
    if number != duel.latest:
        raise TooLate(_("The duel has moved on since the preview. Look at it again."))


def release_held_steps(*, duel: Duel) -> None:
    with locked(duel.pk) as duel:
        held = list(duel.steps.filter(number__gt=duel.shown))
        if held and duel.status != Duel.Status.CALLED_OFF:
            show(duel, held, position_of(duel, held[-1]))


def concede(*, seat: Seat) -> Step:
    """Take a seat out of the fight at its own wish. A repeat gives the first concession's step."""
    with locked(seat.duel_id) as duel:
        if conceded := concession_of(duel, seat):
            return conceded
        if duel.status in (Duel.Status.OVER, Duel.Status.CALLED_OFF):
            raise TooLate(_("The duel has already ended."))
        if not duel.is_asking:
            raise Refused(_("You can concede only while the duel waits for orders."))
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
            announce(duel, signals.called_off)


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
