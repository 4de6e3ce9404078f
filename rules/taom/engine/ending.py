"""T29, T30 and T32: fainting, and the result."""

from rules.core.quantities import exact
from rules.core.system import Outcome
from rules.core.wording import count, listing
from rules.taom.engine import traits
from rules.taom.engine.actors import Actor
from rules.taom.engine.coping import fatal_blow
from rules.taom.engine.fight import Fight
from rules.taom.numbers import FAINT, Quantity
from rules.taom.options import Extension
from rules.taom.state import GONE
from rules.taom.vocabulary import Trait

FAINTED = "Fainted"

_LEFT = "left the duel"

_REASONS = {
    "Fallen": "fell",
    "Defeated": "lost their ward",
    FAINTED: "fainted",
    "Fled": "fled",
    "Out of bounds": "left the arena",
}


def faint(fight: Fight) -> None:
    fainting = [
        actor
        for actor in fight.actors.values()
        if actor.now.mana <= FAINT
        and not actor.now.out
        and (fight.enemies_of(actor) or (fight.options.winners_faint and not _is_match_over(fight)))
        and not any(map(actor.is_opposed_by, fight.incoming(actor)))
        and not fight.sets_aside("T29", actor)
        and not traits.cause_of(fight, actor, Trait.TIRELESS)
    ]
    for actor in fainting:
        actor.set(out=FAINTED)
        text = (
            f"{actor.name} faints, at {exact(actor.now.mana)} mana with no enemy attack on its way."
        )
        fight.tell("out", text, actor, "T29")


def sweep(fight: Fight) -> None:
    """Clear away the spells that can no longer matter to anyone."""
    if len(standing := fight.standing()) == len(fight.actors):
        return
    names = {each.name for each in standing}
    names |= {f.now.caster for f in fight.flights if f.now.is_on_its_way and fight.targets_of(f)}
    for flight in fight.flights:
        concerns = (flight.now.caster,) if flight.now.spell.defence else flight.now.targets
        if names.isdisjoint(concerns):
            flight.enter(GONE)


def outcome(fight: Fight, *, rounds_played: int) -> Outcome | None:
    standing = fight.standing()
    sides = {each.now.side for each in standing}
    if len(sides) <= 1:
        threatened = any(_is_threatened(fight, each) for each in standing)
        if not threatened or _is_match_over(fight):
            return Outcome(_members(fight, sides), _reason(fight, sides))
    return _on_points(fight) if rounds_played >= fight.options.round_limit else None


def _is_threatened(fight: Fight, actor: Actor) -> bool:
    is_doomed = fight.options.fall_on_resolving and fatal_blow(fight, actor)
    return bool(actor.now.bursts or fight.incoming(actor) or is_doomed)


def _is_match_over(fight: Fight) -> bool:
    """T32: a lost ward or a forfeit ends a match at once. A faint does not."""
    return fight.uses(Extension.DUELING) and any(
        each.now.out not in ("", FAINTED) for each in fight.actors.values()
    )


def _members(fight: Fight, sides: set[str]) -> tuple[str, ...]:
    return tuple(each.name for each in fight.state.fighters if each.side in sides)


def _reason(fight: Fight, sides: set[str]) -> str:
    losers = [each.now for each in fight.actors.values() if each.now.side not in sides]
    if len(losers) > 3:
        return "Only one side is left standing." if sides else "Nobody is left standing."
    return f"{listing(f'{each.name} {_REASONS.get(each.out, _LEFT)}' for each in losers)}."


def _on_points(fight: Fight) -> Outcome:
    """T52: a team counts the ward, and then the mana, of those who still stand."""
    scores: dict[str, tuple[Quantity, Quantity]] = {}
    for actor in fight.standing():
        ward, mana = scores.get(actor.now.side, (0, 0))
        scores[actor.now.side] = ward + actor.now.ward, mana + actor.now.mana
    best, *rest = sorted(scores.values(), reverse=True)
    reached = f"The limit of {count(fight.options.round_limit, 'round')} is reached"
    if best in rest:
        return Outcome((), f"{reached}, with ward and mana level.")
    winners = _members(fight, {side for side, score in scores.items() if score == best})
    if not rest:
        return Outcome(winners, f"{reached}, with one side standing.")
    by = "mana" if rest[0][0] == best[0] else "ward"
    return Outcome(winners, f"{reached}, and the higher {by} wins.")
