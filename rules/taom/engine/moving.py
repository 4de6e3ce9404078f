"""T27 and T35: Move, Flee, Evade, and being pushed."""

from collections.abc import Iterable
from math import floor

from rules.core.wording import listing
from rules.taom import arena
from rules.taom.arena import BANDS, CLOSE, LONG, MID
from rules.taom.clauses.context import Context
from rules.taom.clauses.ongoing import apply, changing, ongoing_effects
from rules.taom.engine import flights, traits
from rules.taom.engine.actors import Actor, Flight
from rules.taom.engine.fight import Fight
from rules.taom.numbers import UNSTEADY
from rules.taom.options import Extension
from rules.taom.orders import AWAY, CLOSER, Slot
from rules.taom.state import STALLED
from rules.taom.vocabulary import Number, Trait


def move(fight: Fight, actors: Iterable[Actor]) -> None:
    movers = [each for each in actors if each.order.respond.move and _is_free(fight, each, "move")]
    if movers and fight.uses(Extension.GRID):
        _move_on_grid(fight, movers)
    elif movers:
        shift = sum({CLOSER: -1, AWAY: 1}.get(each.order.respond.move, 0) for each in movers)
        before, after = fight.arena.band, max(CLOSE, min(LONG, fight.arena.band + shift))
        fight.arena.band = after
        text = (
            f"The fighters {'stay at' if after == before else 'are now at'} {BANDS[after].label}."
        )
        fight.tell("range", text, movers[0], "T27", numbers={"range": BANDS[after].value})


def flee(fight: Fight, actors: Iterable[Actor]) -> None:
    fleeing = [each for each in actors if each.order.respond.flee and _is_free(fight, each, "flee")]
    if not fleeing:
        return
    for actor, obstacle in [(each, _bars_flight(fight, each)) for each in fleeing]:
        if obstacle:
            fight.tell_action("fails", f"{actor.name} cannot get away: {obstacle}.", actor, "T27")
        else:
            actor.set(out="Fled")
            fight.tell("out", f"{actor.name} flees, and so loses the fight.", actor, "T27")


def evade(fight: Fight, actor: Actor) -> None:
    if traits.is_exhausted(fight, actor, UNSTEADY):
        fight.tell_action("nullified", f"{actor.name} is too exhausted to evade.", actor, "T26")
        return
    avoided = [each for each in fight.incoming(actor) if _can_be_evaded(fight, each, actor)]
    for flight in avoided:
        flights.miss(fight, flight, actor, "it is evaded", "T27")
    if not avoided:
        text = f"{actor.name} finds nothing that can be evaded."
        fight.tell_action("evade", text, actor, "T27")


def push(fight: Fight, actor: Actor, origin: str, cells: int, rule: str) -> None:
    """T45: in a straight line, until the edge or another fighter is in the way."""
    start = cell = actor.now.cell
    taken = {each.now.cell for each in fight.standing()}
    for _ in range(min(abs(cells), arena.SIZE)):
        beyond = arena.next_cell(cell, origin=origin, away=cells > 0)
        if beyond is None and fight.uses(Extension.DUELING):
            actor.set(cell=cell, out="Out of bounds")
            fight.tell(
                "out", f"{actor.name} is knocked out of the arena, and forfeits.", actor, "T32"
            )
            return
        if beyond is None or beyond in taken:
            break
        cell = beyond
    if cell != start:
        actor.set(cell=cell)
        text = f"{actor.name} is {'pushed' if cells > 0 else 'pulled'} from {start} to {cell}."
        fight.tell("pushed", text, actor, rule, numbers={"from": start, "to": cell})


def in_pushing_order(fight: Fight, spells: list[Flight]) -> list[Flight]:
    """T12: of pushes at one moment that cross, the dice decide which comes first."""
    if len(spells) < 2 or not fight.uses(Extension.GRID):
        return spells
    paths = {each: _paths(fight, each) for each in spells}
    crossing = [
        one
        for one in spells
        if any(one.caster is not other.caster and paths[one] & paths[other] for other in spells)
    ]
    if not crossing:
        return spells
    text = f"{listing(dict.fromkeys(each.label for each in crossing))} push at the same moment"
    fight.tell("lot", f"{text}; the dice decide the order.", crossing[0].caster, "T12")
    return [*(each for each in spells if each not in crossing), *fight.by_lot(crossing)]


def _paths(fight: Fight, flight: Flight) -> set[str]:
    """The cells that a spell's knockback would take its targets from and through."""
    origin, force = flight.caster.now.cell, min(flight.now.profile.knockback, arena.SIZE)
    cells = set()
    for target in fight.targets_of(flight) if force else ():
        cells.add(cell := target.now.cell)
        for _ in range(force):
            cells.add(cell := arena.next_cell(cell, origin=origin, away=True) or cell)
    return cells


def _is_free(fight: Fight, actor: Actor, option: str) -> bool:
    what = f"{actor.name}'s {option.title()}"
    if actor.now.out:
        return False
    if actor.is_foiled(Slot.RESPOND, option):
        fight.tell_action("fails", f"{what} fails: it was predicted.", actor, "T24")
    elif cause := traits.cause_of(fight, actor, Trait.TRIPPED):
        fight.tell_action("fails", f"{what} fails: {actor.name} was tripped.", actor, cause.rule)
    elif option == "move" and (cause := traits.cause_of(fight, actor, Trait.CANNOT_MOVE)):
        fight.tell_action("nullified", f"{what} is nullified ({cause.name}).", actor, cause.rule)
    else:
        return True
    return False


def _bars_flight(fight: Fight, actor: Actor) -> str:
    if threats := fight.incoming(actor):
        return f"{threats[0].label} is on its way"
    for enemy in fight.enemies_of(actor):
        if fight.arena.band_between(actor.now.cell, enemy.now.cell) < LONG:
            return f"{enemy.name} is nearer than long range"
    return ""


def _can_be_evaded(fight: Fight, flight: Flight, actor: Actor) -> bool:
    if flight.now.stage is STALLED or flight.has(Trait.AUTO_HIT):
        return False
    if flight.has(Trait.NEVER_MISSES):
        return False
    if flight.has(Trait.EVADABLE) or flight.has(Trait.PHYSICAL):
        return True
    band = fight.arena.band_between(flight.now.cell, actor.now.cell)
    return flight.has(Trait.EVADABLE_AFAR) and band >= MID


def _move_on_grid(fight: Fight, movers: list[Actor]) -> None:
    """All at once: two can swap cells, and one can step into a cell that another leaves."""
    claims: dict[str, list[Actor]] = {}
    for actor in movers:
        claims.setdefault(_destination(fight, actor), []).append(actor)
    going = {_claimant(fight, cell, rivals): cell for cell, rivals in sorted(claims.items())}
    while blocked := [
        (actor, other)
        for other in fight.standing()
        if other not in going
        for actor, cell in going.items()
        if cell == other.now.cell
    ]:
        for actor, other in blocked:
            text = f"{actor.name}'s Move is nullified: {other.name} stands on {going.pop(actor)}."
            fight.tell_action("nullified", text, actor, "T35")
    for actor, cell in going.items():
        start = actor.now.cell
        actor.set(cell=cell)
        text = f"{actor.name} {'stays on' if cell == start else f'moves from {start} to'} {cell}."
        fight.tell_action("moved", text, actor, "T35", numbers={"from": start, "to": cell})


def _claimant(fight: Fight, cell: str, rivals: list[Actor]) -> Actor:
    if len(rivals) == 1:
        return rivals[0]
    holder = next((each for each in rivals if each.now.cell == cell), None)
    winner = holder or fight.dice.choose("", "order", rivals)
    how = f"{winner.name} holds it" if holder else f"the dice give it to {winner.name}"
    text = f"{listing(each.name for each in rivals)} make for {cell}; {how}."
    fight.tell("lot", text, winner, "T35")
    return winner


def _destination(fight: Fight, actor: Actor) -> str:
    """Closer and away are judged from the nearest enemy."""
    wish, here = actor.order.respond.move, actor.now.cell
    enemies = [each.now.cell for each in fight.enemies_of(actor)]
    if wish not in (CLOSER, AWAY) or not enemies:
        return wish if wish in arena.CELLS else here
    effects = ongoing_effects(actor.sources, Context(fight.arena, actor.now))
    stride = min(arena.SIZE, floor(apply(fight.options.stride, changing(Number.STRIDE, effects))))
    taken = {each.now.cell for each in fight.standing()}
    sense = 1 if wish == CLOSER else -1
    return min(
        [here, *(cell for cell in arena.reachable(here, stride) if cell not in taken)],
        key=lambda c: (sense * min(arena.distance(c, e) for e in enemies), arena.distance(c, here)),
    )
