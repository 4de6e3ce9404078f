"""The verbs that fall on the spell at hand, or make a new one."""

from collections.abc import Callable

from rules.core.wording import listing
from rules.taom.clauses.sources import is_helpful
from rules.taom.definitions import Effect
from rules.taom.engine import casting, flights
from rules.taom.engine.actors import Flight
from rules.taom.engine.triggers import Firing
from rules.taom.notation import read_keyword, read_spell
from rules.taom.state import ACTIVE, GONE
from rules.taom.vocabulary import Verb


def conjure(firing: Firing, effect: Effect) -> None:
    fight, owner = firing.fight, firing.owner
    spell = read_spell(effect.text, fight.library)
    if len(fight.flights) >= fight.state.max_spells:
        text = f"Spells keep making spells, so {firing.definition.name} is stopped here."
        fight.tell("loop", text, owner, "T41")
        return
    targets = () if spell.defence else tuple(each.name for each in firing.opponents)
    if targets and is_helpful(fight.library, spell):
        targets = (owner.name,)
    flight = casting.new_flight(fight, owner, spell, targets)
    at = f" at {listing(targets)}" if targets else ""
    text = f"{firing.definition.name} casts {spell} for {owner.name}{at}."
    fight.tell("conjured", text, flight, firing.rule)
    _send(firing, flight)


def _send(firing: Firing, flight: Flight) -> None:
    """T46: what a clause casts resolves in the next step at the soonest."""
    fight = firing.fight
    if not flight.now.spell.defence:
        flight.set(due=max(flight.now.due, fight.step + 1), tireless=True)
    fight.flights.append(flight)
    casting.launch(fight, flight)
    if flight.now.spell.defence and not flight.is_gone:
        flights.activate(fight, flight)


def _tell(firing: Firing, flight: Flight, kind: str, text: str) -> None:
    firing.fight.tell(kind, f"{text} ({firing.definition.name}).", flight, firing.rule)


def _add_keyword(firing: Firing, flight: Flight, effect: Effect) -> None:
    _tell(firing, flight, "keyword_added", f"{flight.label} gains {effect.what}")
    flights.add_keyword(firing.fight, flight, read_keyword(effect.what, firing.fight.library))


def _nullify(firing: Firing, flight: Flight, effect: Effect) -> None:
    flight.enter(GONE)
    _tell(firing, flight, "nullified", f"{flight.label} is nullified")


def _cancel(firing: Firing, flight: Flight, effect: Effect) -> None:
    _tell(firing, flight, "fails", f"{flight.label} is cancelled")
    flights.cancel(firing.fight, flight)


def _dissolve(firing: Firing, flight: Flight, effect: Effect) -> None:
    flight.enter(GONE)
    _tell(firing, flight, "dissolved", f"{flight.label} is gone")


def _pass(firing: Firing, flight: Flight, effect: Effect) -> None:
    flight.passes = True
    _tell(firing, flight, "passes", f"{flight.label} slips past without a clash")


def _turn(firing: Firing, flight: Flight, effect: Effect) -> None:
    if flight.now.spell.defence or flight.now.targets == (flight.caster.name,):
        return
    flight.set(targets=(flight.caster.name,), shares=1)
    _tell(firing, flight, "turned", f"{flight.label} turns on its own caster")
    if flight.now.stage is ACTIVE:
        firing.fight.arrivals.append(flight)


def _scatter(firing: Firing, flight: Flight, effect: Effect) -> None:
    fight = firing.fight
    if flight.now.spell.defence:
        return
    tails = tuple(a.name for a in fight.standing() if fight.dice.roll(a.name, "coin", 2).face == 2)
    flight.set(targets=tails, shares=len(tails) or 1)
    text = f"Everyone flips a coin for {flight.label}: tails for {listing(tails) or 'nobody'}"
    _tell(firing, flight, "scattered", text)


def _reflect(firing: Firing, flight: Flight, effect: Effect) -> None:
    """It keeps the strength that it has."""
    flight.enter(GONE)
    _tell(firing, flight, "reflected", f"{firing.owner.name} sends {flight.label} back")
    back = casting.new_flight(firing.fight, firing.owner, flight.now.spell, (flight.caster.name,))
    back.set(strength=flight.now.strength, strength_as_cast=flight.now.strength_as_cast)
    _send(firing, back)


def _dodge(firing: Firing, flight: Flight, effect: Effect) -> None:
    if firing.owner.name in flight.now.targets:
        why = f"it is dodged ({firing.definition.name})"
        flights.miss(firing.fight, flight, firing.owner, why, firing.rule)


def _blunt(firing: Firing, flight: Flight, effect: Effect) -> None:
    flight.set(blunted=(*flight.now.blunted, firing.owner.name))
    _tell(firing, flight, "blunted", f"{flight.label} will do {firing.owner.name} no damage")


VERBS: dict[Verb, Callable[[Firing, Flight, Effect], None]] = {
    Verb.ADD_KEYWORD: _add_keyword,
    Verb.NULLIFY: _nullify,
    Verb.CANCEL: _cancel,
    Verb.DISSOLVE: _dissolve,
    Verb.PASS: _pass,
    Verb.TURN: _turn,
    Verb.SCATTER: _scatter,
    Verb.REFLECT: _reflect,
    Verb.DODGE: _dodge,
    Verb.BLUNT: _blunt,
}
