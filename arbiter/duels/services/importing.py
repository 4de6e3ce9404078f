"""Continues a duel that began elsewhere, from its script."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel, Order, Seat, Step
from arbiter.duels.selectors.rulings import undone_by
from arbiter.duels.services.locking import locked
from arbiter.duels.services.recording import record, show
from arbiter.duels.services.starting import arrange_duel, freeze
from rules.core import proof, rulings
from rules.core.codec import dump, load
from rules.core.playback import play
from rules.core.proof import Proof, Seeding
from rules.core.referee import Entry
from rules.core.refusals import Refused
from rules.core.registry import find_system
from rules.core.script import Script, ScriptStep
from rules.core.verification import verify


@transaction.atomic
def import_duel(
    *, chronicle: Chronicle, script: Script, players: Mapping[str, User | None], **terms: Any
) -> Duel:
    """Make a duel from a script, to be played on from where the script ends.

    `players` are by seat name; a seat without one waits for a seat link or a substitute.

    The script's own seed rolls its own steps. The server's takes over from there.
    """
    playback = play(script)
    with locked(_arrange(chronicle, script, players, terms).pk) as duel:
        duel.seeding = dump(Seeding(imported=str(script.seed)))
        steps = [freeze(duel, script.setup, playback.entries[0], playback.referee.system.version)]
        for part, entry in zip(_parts(script), playback.entries[1:], strict=True):
            if isinstance(part, ScriptStep) and part.seed is not None:
                duel.seeding = dump(Seeding(imported=part.seed))
            steps.append(_record(duel, part, entry, steps[-1]))
        duel.mix_seed()
        duel.notes.create(text=_("This duel began elsewhere, and was imported."))
        show(duel, steps, playback.position)
    return duel


@transaction.atomic
def restore_duel(*, chronicle: Chronicle, script: Script, **terms: Any) -> Duel:
    """A finished duel with the seals, seeds and fingerprints of its proof. Nobody is seated."""
    verify(script)
    claimed, playback = load(script.proof, Proof), play(script)
    _check_fits(claimed)
    first, *links = claimed.links
    with locked(_arrange(chronicle, script, {}, terms).pk) as duel:
        _adopt(duel, first.seeding)
        steps = [freeze(duel, script.setup, playback.entries[0], claimed.rules_version)]
        for part, entry, link in zip(_parts(script), playback.entries[1:], links, strict=True):
            _adopt(duel, link.seeding)
            steps.append(_record(duel, part, entry, steps[-1], link.salts))
        if steps[-1].chain != claimed.links[-1].chain:
            raise Refused(_("Its proof is not as a server writes one."))
        note = _("This duel was fought elsewhere, and was imported with its fingerprints.")
        duel.notes.create(text=note)
        show(duel, steps, playback.position)
    return duel


def _parts(script: Script) -> list[ScriptStep | rulings.Ruling]:
    return [part for step in script.steps for part in step.parts]


def _arrange(
    chronicle: Chronicle, script: Script, players: Mapping[str, User | None], terms: dict[str, Any]
) -> Duel:
    admitted = (each.entrant for each in _parts(script) if isinstance(each, rulings.Admit))
    seats = [
        Seat(name=each.name, team=each.team, sheet_data=each.sheet, player=players.get(each.name))
        for each in [*script.seats, *admitted]
    ]
    return arrange_duel(
        chronicle=chronicle,
        system=find_system(script.system).id,
        seats=seats,
        options=script.options,
        start=False,
        **{"title": script.title[:130], **terms},
    )


def _check_fits(claimed: Proof) -> None:
    keys = [salt for link in claimed.links for salt in link.salts.values()]
    keys += [link.seeding.server_seed for link in claimed.links if link.seeding]
    if any(len(key) > 64 for key in keys) or not 0 < claimed.rules_version < 2**31:
        raise Refused(_("Its proof is not as a server writes one."))


def _adopt(duel: Duel, seeding: Seeding | None) -> None:
    if seeding:
        duel.seeding, duel.server_seed = dump(seeding), seeding.server_seed or duel.server_seed


def _record(
    duel: Duel,
    part: ScriptStep | rulings.Ruling,
    entry: Entry,
    previous: Step,
    salts: Mapping[str, str] | None = None,
) -> Step:
    if not isinstance(part, ScriptStep):
        undone = next(iter(undone_by(duel, part)), None)
        cause = proof.ruling_cause(replace(part, before=False))
        return record(
            duel, entry, kind=Step.Kind.RULING, cause=cause, previous=previous, undoes=undone
        )
    written = part.orders or {}
    orders = [
        Order.sealing(
            seat,
            written[seat.name],
            salt=salts[seat.name] if salts else None,
            step=previous.number + 1,
            source=Order.Source.IMPORTED,
        )
        for seat in duel.seats.all()
        if seat.name in written
    ]
    cause = proof.orders_cause({each.seat.name: each.commitment for each in orders}, part.rolls)
    step = record(duel, entry, kind=Step.Kind.ORDERS, cause=cause, previous=previous)
    for order in orders:
        order.played_in = step
    Order.objects.bulk_create(orders)
    return step
