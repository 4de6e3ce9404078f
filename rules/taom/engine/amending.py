"""Carries out a storyteller's change between rounds."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.codec import Value, load
from rules.core.quantities import exact
from rules.core.refusals import Refused
from rules.core.rulings import Adjust, Amend
from rules.core.spelling import find, plain
from rules.core.system import Advance
from rules.taom.arena import BANDS, nearest_free, read_cell
from rules.taom.definitions import Kind
from rules.taom.engine import belongings, casting, coping, ending, flights, statuses, turns
from rules.taom.engine.actors import Actor
from rules.taom.engine.clashing import run_clashes
from rules.taom.engine.fight import Fight
from rules.taom.engine.rounds import NO_WAIVERS, open_fight
from rules.taom.numbers import (
    DUELING_WARD,
    FAINT,
    FULL_MANA,
    MAX_POOL,
    MAX_QUANTITY,
    MIN_POOL,
    Quantity,
    bounded,
)
from rules.taom.options import Band, Extension
from rules.taom.reading.names import Names
from rules.taom.state import GONE, Asset, State
from rules.taom.sums import term, total, unsigned
from rules.taom.views import view_of

MAX_MOOD_LENGTH = 60

_RANGES: dict[str, tuple[Quantity, int]] = {"mana": (0, FULL_MANA), "pool": (MIN_POOL, MAX_POOL)}


class Details(Value, frozen=True):
    status: str = ""
    rounds: int | None = None
    spell: str = ""
    mood: str = ""
    cell: str = ""
    range: Band = Band.MID
    item: str = ""


def amend(state: State, ruling: Adjust | Amend) -> Advance[State]:
    fight = open_fight(state)
    if isinstance(ruling, Adjust):
        _adjust(fight, fight.actors[ruling.seat], ruling.number, bounded(ruling.amount))
        return _close(fight)
    details = load(ruling.details, Details, what="The change")
    if ruling.change == "range":
        fight.arena.band = next(n for n, band in BANDS.items() if band is details.range)
        text = f"The fighters are now at {details.range.label}."
        fight.tell("range", text, next(iter(fight.actors.values())), "T27")
    elif ruling.change not in _CHANGES:
        known = ", ".join([*_CHANGES, "range"])
        raise Refused(
            f"There is no change “{ruling.change[:60]}”. Choose from: {known}.", field="change"
        )
    elif not ruling.seat:
        raise Refused("Say which fighter this is about.", field="seat")
    else:
        _CHANGES[ruling.change](fight, fight.actors[ruling.seat], details)
    return _close(fight)


def retire(state: State, seat: str) -> Advance[State]:
    """T54: take a fighter out of the duel, and their spells with them."""
    fight = open_fight(state)
    actor = fight.actors[seat]
    if actor.now.out:
        raise Refused(f"{seat} is already out of the fight.", field="seat")
    actor.set(out="Retired")
    last_side = len({each.now.side for each in fight.standing()}) == 1
    seen = {cast.id for cast in view_of(state, None).spells}  # T51: the log names no hidden one
    for flight in fight.flights:
        if flight.caster is actor and flight.now.is_on_its_way and flight.now.id in seen:
            text = f"{flight.label} vanishes before it lands, since {seat} has left the fight."
            fight.tell("spell_removed", text, actor, "T54")
        if flight.caster is actor or last_side:
            flight.enter(GONE)
    for each in fight.standing() if last_side else ():
        each.set(bursts=())
    return _close(fight)


def _close(fight: Fight) -> Advance[State]:
    run_clashes(fight)
    coping.fall(fight)
    ending.sweep(fight)
    state = fight.to_state(outcome=ending.outcome(fight, rounds_played=fight.round - 1))
    if state.held and not turns.awaits_boss(state):
        state = replace(state, held={}, held_waivers=NO_WAIVERS)
    hidden = {veil.before.name for veil in state.veils}
    told = [e for e in fight.events if not (e.kind == "adjusted" and e.seat in hidden)]
    return Advance(state, told)


def _adjust(fight: Fight, actor: Actor, number: str, amount: Quantity) -> None:
    if number == "ward":
        difference = coping.ward_after(fight, actor, amount) - actor.now.ward
        change = f"{'gains' if amount >= 0 else 'loses'} {unsigned(difference)}"
        coping.change_ward(fight, actor, amount, f"{actor.name} {change} by ruling", "")
        limit = DUELING_WARD if fight.uses(Extension.DUELING) else 0
        if actor.now.out in (coping.FALLEN, coping.DEFEATED) and actor.now.ward > limit:
            _revive(fight, actor)
        return
    if number in ("marks", "cooldown") and amount.denominator != 1:
        raise Refused("This changes by whole numbers only.", field="amount")
    least, most = _RANGES.get(number, (0, MAX_QUANTITY))
    cooldown = max(0, actor.now.dispel_ready - fight.round)
    old: Quantity = cooldown if number == "cooldown" else getattr(actor.now, number)
    new = bounded(max(least, min(most, old + amount)))
    actor.set(**({"dispel_ready": fight.round + new} if number == "cooldown" else {number: new}))
    sum_ = f"{exact(old)} {term(amount)} = {total(old + amount, new)}"
    fight.tell("adjusted", f"{actor.name}'s {number} is now {exact(new)}.", actor, "", sum_)
    if actor.now.out == ending.FAINTED and actor.now.mana > FAINT:
        _revive(fight, actor)


def _revive(fight: Fight, actor: Actor) -> None:
    actor.set(out="")
    fight.tell("revived", f"{actor.name} is back in the fight.", actor, "T54")
    taken = {each.now.cell for each in fight.standing() if each is not actor}
    if actor.now.cell and actor.now.cell in taken:
        actor.set(cell=nearest_free(actor.now.cell, taken))
        fight.tell("moved", f"{actor.name} now stands on {actor.now.cell}.", actor, "T54")


def _add_status(fight: Fight, actor: Actor, details: Details) -> None:
    status = fight.library.require(Kind.STATUS, details.status, field="status")
    if details.rounds is not None and details.rounds < 1:
        raise Refused("A status lasts at least one round.", field="rounds")
    enemies = fight.enemies_of(actor)
    cause = enemies[0] if len(enemies) == 1 else None
    statuses.give(fight, actor, status.name, details.rounds, cause)


def _remove_status(fight: Fight, actor: Actor, details: Details) -> None:
    status = fight.library.require(Kind.STATUS, details.status, field="status")
    if not statuses.remove(fight, actor, status.name, "", status.rule):
        raise Refused(f"{actor.name} does not have {status.name}.", field="status")


def _add_spell(fight: Fight, actor: Actor, details: Details) -> None:
    """Put a spell in play, free, as if it had been last round's response."""
    names = Names(replace(view_of(fight.state, None), seat=actor.name))
    spell, targets = names.spell(details.spell, (), "details", "spell")
    if not (targets or spell.defence) or any(each.is_open for each in spell.keywords):
        raise Refused("Give the spell in full, with its target last.", field="spell")
    flight = casting.new_flight(fight, actor, spell, targets)
    step = fight.step - 2
    due = 0 if spell.defence else max(fight.step, flights.timing(step, flight.now.profile.speed)[0])
    flight.set(step=step, due=due, cell=actor.now.cell)
    actor.set(last_cast=(*actor.now.last_cast, spell.name))
    fight.flights.append(flight)
    fight.tell("spell_added", f"{actor.name}'s {spell} is now in play.", flight)
    flights.activate(fight, flight)


def _remove_spell(fight: Fight, actor: Actor, details: Details) -> None:
    own = {f.now.spell.name: f for f in reversed(fight.flights) if f.caster is actor}
    if not (name := find(details.spell, own)):
        raise Refused(f"{actor.name} has no spell “{details.spell[:60]}” in play.", field="spell")
    own[name].enter(GONE)
    fight.tell("spell_removed", f"{own[name].label} is gone.", actor)


def _mood(fight: Fight, actor: Actor, details: Details) -> None:
    if len(mood := plain(details.mood)) > MAX_MOOD_LENGTH:
        raise Refused(f"A mood has {MAX_MOOD_LENGTH} characters at most.", field="mood")
    actor.set(mood=mood)
    fight.tell("mood", f"{actor.name}'s mood is now {mood or 'nothing in particular'}.", actor)


def _place(fight: Fight, actor: Actor, details: Details) -> None:
    cell = read_cell(details.cell)
    if not (cell and actor.now.cell) or any(each.now.cell == cell for each in fight.standing()):
        raise Refused("Choose a free cell of the grid, from A1 to J10.", field="cell")
    actor.set(cell=cell)
    fight.tell("moved", f"{actor.name} now stands on {cell}.", actor, "T35")


def _give_word(fight: Fight, actor: Actor, details: Details) -> None:
    actor.set(word_given=True)
    fight.tell("word", f"The storyteller gives {actor.name} the word.", actor, "T33")


def _give_item(fight: Fight, actor: Actor, details: Details) -> None:
    item = fight.library.require(Kind.ITEM, details.item, field="item")
    actor.equip(fight.library, assets=(*actor.now.assets, Asset(Kind.ITEM, item.name)))
    fight.tell("item", f"{actor.name} now has {item.name}.", actor, "T34")


def _break_item(fight: Fight, actor: Actor, details: Details) -> None:
    """Break an item. The log is the same if there was none, so a preview shows no cloaked one."""
    shown = [*(a.name for a in actor.now.assets if a.kind is Kind.ITEM), *actor.now.weapons]
    name = find(details.item, [*shown, *_cloaked(actor)]) or ""
    if name not in shown:
        belongings.draw(fight, actor, name)
    if name and (item := fight.library.find(Kind.ITEM, name)):
        belongings.lose(fight, actor, item)
    actor.set(weapons=tuple(each for each in actor.now.weapons if each != name))
    text = f"If {actor.name} carried {plain(details.item)[:60]}, it is broken."
    fight.tell("item", text, actor, "T37")


def _reveal_item(fight: Fight, actor: Actor, details: Details) -> None:
    for name in _cloaked(actor):
        if not details.item or find(details.item, [name]):
            belongings.draw(fight, actor, name)
    what = f"Any {plain(details.item)[:60]}" if details.item else "Whatever"
    fight.tell("item", f"{what} that {actor.name} had cloaked is now on their sheet.", actor, "T37")


def _cloaked(actor: Actor) -> list[str]:
    return [*(a.name for a in actor.secrets.assets if a.kind is Kind.ITEM), *actor.secrets.weapons]


_CHANGES: dict[str, Callable[[Fight, Actor, Details], None]] = {
    "add_status": _add_status,
    "remove_status": _remove_status,
    "add_spell": _add_spell,
    "remove_spell": _remove_spell,
    "mood": _mood,
    "place": _place,
    "give_word": _give_word,
    "give_item": _give_item,
    "break_item": _break_item,
    "reveal_item": _reveal_item,
}
