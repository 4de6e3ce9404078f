"""T2, T10, T28 and T32: damage is taken, and fighters fall."""

from math import ceil

from rules.core.quantities import exact
from rules.core.wording import listing
from rules.taom.engine import traits
from rules.taom.engine.actors import Actor, Flight
from rules.taom.engine.fight import Fight
from rules.taom.engine.triggers import fire_damage, fire_fighter
from rules.taom.numbers import DUELING_WARD, FULL_WARD, Quantity, divide, tidy
from rules.taom.options import Extension
from rules.taom.state import ACTIVE, GONE, HIT, Burst
from rules.taom.sums import term, total
from rules.taom.vocabulary import Number, Trait, Trigger

FALLEN, DEFEATED = "Fallen", "Defeated"

_LANDING = (ACTIVE, HIT)


def due(fight: Fight) -> list[Flight]:
    """The spells whose damage is taken in this round."""
    return [
        each
        for each in fight.flights
        if each.now.stage in _LANDING
        and not (each.now.coped or each.now.spell.defence)
        and each.now.coping_round <= fight.round
    ]


def cope(fight: Fight, hits: list[Flight]) -> None:
    """Everyone takes the damage of these spells, and then that of their bursts."""
    dealt = []
    for flight in hits:
        for target in fight.targets_of(flight):
            if not flight.has(Trait.HELPS):
                dealt.append((flight, target, _take(fight, target, flight)))
        flight.set(coped=True, stage=GONE if flight.now.resolved else flight.now.stage)
    for flight, target, damage in dealt:
        if damage and (flight.sources or flight.caster.sources):
            fire_damage(fight, flight, target, damage)
    fight.is_past_coping = True
    for actor in fight.actors.values():
        if actor.now.bursts and not actor.now.out:
            _take_bursts(fight, actor)
    fall(fight)
    if fight.options.fall_on_resolving:
        _tell_of_the_doomed(fight)


def _tell_of_the_doomed(fight: Fight) -> None:
    for actor in fight.standing():
        if actor.is_hurt and (blow := fatal_blow(fight, actor)):
            text = f"{actor.name} has no ward left, and stands until {blow.label} takes effect."
            fight.tell("doomed", text, actor, "T28")


def ward_after(fight: Fight, actor: Actor, change: Quantity) -> Quantity:
    """A fighter's ward after a change, within its limits."""
    least = min(actor.now.ward, DUELING_WARD) if fight.uses(Extension.DUELING) else 0
    return tidy(max(least, min(FULL_WARD, actor.now.ward + change)))


def change_ward(
    fight: Fight, actor: Actor, change: Quantity, text: str, rule: str, working: str = ""
) -> None:
    """Change a ward and log it. `text` starts the sentence, and `working` leads to the change."""
    before = actor.now.ward
    ward = ward_after(fight, actor, change)
    actor.set(ward=ward)
    start, end = exact(before), exact(ward)
    arithmetic = f"{working}{start} {term(change)} = {total(before + change, ward)}"
    fight.tell("ward", f"{text}: ward {end}.", actor, rule, arithmetic, {"from": start, "to": end})
    if change < 0:
        actor.is_hurt = True
        if actor.sources:
            fire_fighter(fight, Trigger.LOSES_WARD, actor)


def fall(fight: Fight) -> None:
    """Put out those whose ward has broken."""
    if fight.options.fall_on_resolving and not fight.uses(Extension.DUELING):
        broken = [each for each in fight.standing() if not fatal_blow(fight, each)]
    else:
        broken = [each for each in fight.actors.values() if each.is_hurt]
    for actor in broken:
        _fall(fight, actor)


def fatal_blow(fight: Fight, actor: Actor) -> Flight | None:
    """T28 as written: the spell that has broken a fighter's ward, until it resolves."""
    if actor.now.ward > 0:
        return None
    return next((f for f in fight.flights if f.now.is_yet_to_fell(actor.name)), None)


def fall_to(fight: Fight, resolved: list[Flight]) -> None:
    """T28 as written: put out those whose ward these spells had broken."""
    for flight in resolved:
        for target in fight.targets_of(flight):
            if flight.now.coped and target.now.ward == 0 and not flight.has(Trait.HELPS):
                target.is_spared |= flight.has(Trait.SPARES)
                _fall(fight, target)


def _fall(fight: Fight, actor: Actor) -> None:
    dueling = fight.uses(Extension.DUELING)
    limit = DUELING_WARD if dueling else 0
    if (
        actor.now.ward > limit
        or actor.now.out
        or fight.sets_aside("T32" if dueling else "T28", actor)
    ):
        return
    fire_fighter(fight, Trigger.ABOUT_TO_FALL, actor)
    if actor.now.ward > limit:
        return
    if dueling:
        out, text, rule = DEFEATED, "ward flashes red and supercharges: they lose", "T32"
    elif actor.is_spared:
        out, text, rule = DEFEATED, "ward breaks: they are defeated, but spared", "T28"
    else:
        out, text, rule = FALLEN, "ward breaks, and they fall", "T28"
    actor.set(out=out)
    fight.tell("out", f"{actor.name}'s {text}.", actor, rule)


def _take(fight: Fight, target: Actor, flight: Flight) -> Quantity:
    """Deal a spell's damage to one target, and give its amount."""
    damage, working = _damage(fight, target, flight)
    if damage and flight.has(Trait.POSTPONABLE) and target.order.postpone:
        strength, spares = damage * target.now.pool, flight.has(Trait.SPARES)
        burst = Burst(flight.label, strength, fight.round + 1, "T48", spares=spares)
        target.set(bursts=(*target.now.bursts, burst))
        text = f"{target.name} puts off the damage of {flight.label} until the next round."
        fight.tell("postponed", text, target, "T48")
        return damage
    target.has_coped = True
    target.is_spared |= flight.has(Trait.SPARES)
    text = f"{target.name} takes {exact(damage)} damage from {flight.label}"
    change_ward(fight, target, -damage, text, "T10", working)
    if target.sources:
        fire_fighter(fight, Trigger.COPES, target, [flight.caster], flight, damage=damage)
    return damage


def _damage(fight: Fight, target: Actor, flight: Flight) -> tuple[Quantity, str]:
    cast, pool = flight.now, target.now.pool
    if cast.hollow or target.name in cast.blunted:
        return 0, ""
    worked_out = divide(cast.strength, cast.shares * pool) + cast.extra_damage
    damage = max(0, worked_out)
    steps = [
        f" ÷ {cast.shares} targets" if cast.shares != 1 else "",
        f" ÷ pool {exact(pool)}" if pool != 1 else "",
        f" {term(cast.extra_damage)}" if cast.extra_damage else "",
    ]
    working = ""
    if any(steps):
        working = f"{exact(cast.strength)}{''.join(steps)} = {total(worked_out, damage)}; "
    taken, causes = traits.suffered(fight, target, Number.DAMAGE_TAKEN, damage, flight)
    if causes:
        working += f"{exact(damage)} becomes {exact(taken)} ({listing(causes)}); "
    return taken, working


def _take_bursts(fight: Fight, actor: Actor) -> None:
    due = [each for each in actor.now.bursts if each.round <= fight.round]
    actor.set(bursts=tuple(each for each in actor.now.bursts if each.round > fight.round))
    for burst in due:
        actor.has_coped = True
        actor.is_spared |= burst.spares
        exactly = divide(burst.strength, actor.now.pool)
        damage = ceil(exactly) if burst.round_up else exactly
        working = ""
        if damage != burst.strength:
            terms = "" if actor.now.pool == 1 else f" ÷ pool {exact(actor.now.pool)}"
            rounding = ", rounded up," if damage != exactly else ""
            working = f"{exact(burst.strength)}{terms}{rounding} = {exact(damage)}; "
        text = f"{actor.name} takes {exact(damage)} damage from {burst.name}"
        change_ward(fight, actor, -damage, text, burst.rule, working)
