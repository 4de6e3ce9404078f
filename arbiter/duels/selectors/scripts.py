"""A duel as a script that `arbitrate` plays back."""

from collections.abc import Iterator
from itertools import pairwise

from django.utils.translation import gettext as _
from msgspec.structs import replace

from arbiter.duels.models import Duel, Order, Step
from arbiter.duels.selectors.positions import position_of
from arbiter.pacing import give_way
from rules.core.codec import Json, dump, load
from rules.core.dice import Roll
from rules.core.playback import Playback
from rules.core.proof import Link, Proof, Seeding
from rules.core.refusals import Refused
from rules.core.script import Script, ScriptStep
from rules.core.setup import Setup


def script_of(duel: Duel) -> Script:
    """The whole of a finished duel, or what the public knows of a running one."""
    steps = _shown_steps(duel)
    if duel.status == Duel.Status.OVER:
        proof = Proof(duel.rules_version or 0, tuple(_links(steps)))
        return replace(_whole(duel, steps), proof=dump(proof))
    public = duel.game.view(position_of(duel, steps[-1]).state, None)
    opening = _opening(duel, duel.game.public_setup(load(duel.setup, Setup), public))
    about = _("This duel is still running, so its seed and its secrets are left out.")
    return replace(opening, about=about, steps=_fold_rulings(_that_play_back(duel, opening, steps)))


def script_with_secrets(duel: Duel) -> Script:
    """A duel's script with its seed and secrets. The caller must check who may read it."""
    return _whole(duel, _shown_steps(duel))


def _shown_steps(duel: Duel) -> list[Step]:
    return list(duel.steps.filter(number__lte=duel.shown).prefetch_related("orders__seat"))


def _whole(duel: Duel, steps: list[Step]) -> Script:
    opening = _opening(duel, load(duel.setup, Setup))
    return replace(opening, seed=_seed(steps[0]), steps=_fold_rulings(list(_whole_steps(steps))))


def _opening(duel: Duel, setup: Setup) -> Script:
    is_behind = duel.status != Duel.Status.OVER and duel.rules_version != duel.game.version
    return Script(
        system=duel.system,
        title=duel.title,
        seats=setup.seats,
        options=setup.options,
        definitions=setup.definitions,
        deck=setup.deck,
        rules_version=duel.rules_version if is_behind else None,
    )


def _whole_steps(steps: list[Step]) -> Iterator[ScriptStep]:
    seed = _seed(steps[0])
    for step in steps[1:]:
        whole = _script_step(step, _orders(step))
        if not step.ruling and _seed(step) != seed:
            seed = _seed(step)
            whole = replace(whole, seed=seed)
        yield whole


def _links(steps: list[Step]) -> Iterator[Link]:
    seeding = None
    for step in steps:
        orders = _played(step)
        changed, seeding = step.seeding != seeding, step.seeding
        yield Link(
            chain=step.chain,
            rolls=step.rolls,
            tally=step.tally,
            winners=tuple(step.outcome["winners"]) if step.outcome else None,
            seeding=load(step.seeding, Seeding) if changed else None,
            commitments={order.seat.name: order.commitment for order in orders},
            salts={order.seat.name: order.salt for order in orders},
        )


def _seed(step: Step) -> str:
    return load(step.seeding, Seeding).seed


def _played(step: Step) -> list[Order]:
    return sorted(step.orders.all(), key=lambda order: order.seat_id)


def _that_play_back(duel: Duel, opening: Script, steps: list[Step]) -> list[ScriptStep]:
    """The public steps, as far as they lead to the true result without the secrets."""
    kept: list[ScriptStep] = []
    try:
        playback = Playback.begin(opening)
        for step, public in zip(steps[1:], _public_steps(duel, steps), strict=False):
            playback.play(public)
            if playback.tally(playback.entries[-1]) != step.tally:
                break
            kept.append(public)
    except Refused:
        pass
    return kept


def _public_steps(duel: Duel, steps: list[Step]) -> Iterator[ScriptStep]:
    still_secret = {each["step"] for each in steps[-1].secrets}
    undone = {step.undoes_id for step in steps}
    for before, step in pairwise(steps):
        orders = _orders(step)
        if step.number in still_secret or (orders and step.pk in undone):
            state = position_of(duel, before).state
            parts = {seat: duel.game.public_order(order) for seat, order in orders.items()}
            orders = {seat: part for seat, part in parts.items() if part is not None}
            veiled = any(duel.game.prose_secret(state, seat) for seat in parts)
            if veiled or len(orders) < len(parts) or step.kind == Step.Kind.RULING:
                return
        yield replace(_script_step(step, orders), rolls=_public_rolls(step))


def _orders(step: Step) -> dict[str, Json]:
    return {order.seat.name: order.content for order in _played(step)}


def _script_step(step: Step, orders: dict[str, Json]) -> ScriptStep:
    give_way()
    written = {"rulings": [step.ruling]} if step.ruling else {"orders": orders, "rolls": step.given}
    return load(written, ScriptStep)


def _public_rolls(step: Step) -> dict[str, dict[str, tuple[int, ...]]]:
    faces: dict[str, dict[str, tuple[int, ...]]] = {}
    for roll in load(step.rolls, list[Roll]):
        if not roll.secret:
            own = faces.setdefault(roll.seat, {})
            own[roll.purpose] = (*own.get(roll.purpose, ()), roll.face)
    return faces


def _fold_rulings(steps: list[ScriptStep]) -> tuple[ScriptStep, ...]:
    """The steps with each ruling attached to the step that it follows, as a script has them."""
    folded: list[ScriptStep] = []
    for step in steps:
        if step.orders is None and folded:
            folded[-1] = replace(folded[-1], rulings=folded[-1].rulings + step.rulings)
        else:
            folded.append(step)
    return tuple(folded)
