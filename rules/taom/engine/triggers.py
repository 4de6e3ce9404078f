"""Fires the clauses that wait for a trigger, and stops those that would go round for ever."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.wording import listing
from rules.taom.clauses.context import Context
from rules.taom.clauses.sources import Source
from rules.taom.definitions import ON_SPELLS, Clause, Definition
from rules.taom.engine.actors import Actor, Flight
from rules.taom.engine.belongings import reveal, wear
from rules.taom.engine.fight import Fight
from rules.taom.engine.traits import in_force
from rules.taom.numbers import Quantity
from rules.taom.state import Cast
from rules.taom.vocabulary import Trigger

MAX_DEPTH = 20
MAX_FIRINGS = 300  # that one trigger can set off


@dataclass(slots=True)
class Firing:
    """One definition answering one trigger."""

    fight: Fight
    source: Source
    owner: Actor
    opponents: Sequence[Actor]
    flight: Flight | None
    clash: tuple[Cast, Cast] | None  # the spell and the one it met, as they went in
    clause: Clause | None = None
    roll: int = 0
    damage: Quantity = 0

    @property
    def definition(self) -> Definition:
        return self.source.compiled.definition

    @property
    def rule(self) -> str:
        return self.source.compiled.rule

    def context(self, opponent: Actor | None = None) -> Context:
        source = self.source
        context = Context(
            self.fight.arena,
            self.owner.now,
            x=source.x,
            word=source.word,
            roll=self.roll,
            damage=self.damage,
        )
        if opponent := opponent or next(iter(self.opponents), None):
            context.opponent = opponent.now
        if self.flight:
            context.spell, context.cast = self.flight.now.spell, self.flight.now
        if self.clash:
            context.before, context.other = self.clash
        return context


def fire_spell(
    fight: Fight, trigger: Trigger, flight: Flight, clash: tuple[Cast, Cast] | None = None
) -> None:
    """Fire a spell's trigger: first its keywords' clauses, then those of its caster's things."""
    caster = flight.caster
    for source in flight.sources + caster.sources:
        if trigger in source.compiled.on and not flight.now.hollow:
            if fight.sets_aside(source.compiled.rule, caster):
                continue
            opponents = fight.targets_of(flight)
            if clash and flight.now.spell.defence:
                opponents = [fight.actors[clash[1].caster]]
            _fire(Firing(fight, source, caster, opponents, flight, clash), trigger)


def fire_damage(fight: Fight, flight: Flight, victim: Actor, damage: Quantity) -> None:
    """Fire a spell's trigger for the damage that it has dealt to one of its targets."""
    caster = flight.caster
    for source in in_force(fight, caster, flight.sources + caster.sources):
        if Trigger.DEALS_DAMAGE in source.compiled.on:
            firing = Firing(fight, source, caster, [victim], flight, None, damage=damage)
            _fire(firing, Trigger.DEALS_DAMAGE)


def fire_fighter(
    fight: Fight,
    trigger: Trigger,
    actor: Actor,
    opponents: Sequence[Actor] = (),
    flight: Flight | None = None,
    only: str = "",
    damage: Quantity = 0,
) -> None:
    """Fire a fighter's trigger. By default the opponent is a status's giver, or every enemy."""
    answered = set()
    for source in in_force(fight, actor, actor.sources):
        definition = source.compiled.definition
        if trigger not in source.compiled.on or only not in ("", definition.name):
            continue
        # Of two like items one is enough, and an earlier clause may have removed this one.
        if id(definition) in answered or source not in actor.sources:
            continue
        answered.add(id(definition))
        cause = [fight.actors[source.cause]] if source.cause not in ("", actor.name) else []
        others = opponents or cause or fight.enemies_of(actor)
        _fire(Firing(fight, source, actor, others, flight, None, damage=damage), trigger)


def _fire(firing: Firing, trigger: Trigger) -> None:
    fight, definition = firing.fight, firing.definition
    link = firing.owner.name, definition.name, trigger
    if not fight.chain:
        fight.firings = 0
    opponents, fired = firing.opponents, False
    for clause in firing.source.compiled.on[trigger]:
        firing.clause, firing.opponents = clause, opponents
        if not _holds(firing, clause):
            continue
        if not fired and _is_loop(firing, link):
            return
        fired = True
        reveal(fight, firing.owner, definition)
        if clause.once:
            holder = _holder(firing)
            holder.set(spent=(*holder.now.spent, definition.name))
        fight.chain.append(link)
        for effect in clause.effects:
            fight.perform(firing, effect)
        fight.chain.pop()
    if fired and definition.uses:
        wear(fight, firing.owner, definition)


def _holds(firing: Firing, clause: Clause) -> bool:
    """Whether a clause fires. Of several opponents, it keeps those who meet its conditions."""
    if clause.once and firing.definition.name in _holder(firing).now.spent:
        return False
    if clause.roll:
        _roll(firing, clause.roll)
    if not clause.conditions:
        return True
    if not firing.opponents:
        return firing.context().meets(clause.conditions)
    firing.opponents = [o for o in firing.opponents if firing.context(o).meets(clause.conditions)]
    return bool(firing.opponents)


def _holder(firing: Firing) -> Actor | Flight:
    return firing.flight if firing.flight and firing.definition.kind in ON_SPELLS else firing.owner


def _roll(firing: Firing, sides: int) -> None:
    fight, owner, name = firing.fight, firing.owner, firing.definition.name
    reveal(fight, owner, firing.definition)
    firing.roll = face = fight.dice.roll(owner.name, "coin" if sides == 2 else "clause", sides).face
    if sides == 2:
        text = f"{owner.name} flips a coin for {name}: {('heads', 'tails')[face - 1]}."
    else:
        text = f"{owner.name} rolls a d{sides} for {name}: {face}."
    fight.tell("roll", text, _holder(firing), firing.rule, numbers={"sides": sides, "face": face})


def _is_loop(firing: Firing, link: tuple[str, str, str]) -> bool:
    """T41: nothing answers a trigger that it has itself set off."""
    fight = firing.fight
    fight.firings += 1
    if fight.firings > MAX_FIRINGS + 1:
        return True  # and it has been told
    if link not in fight.chain and len(fight.chain) < MAX_DEPTH and fight.firings <= MAX_FIRINGS:
        return False
    circle = fight.chain[fight.chain.index(link) :] if link in fight.chain else fight.chain
    names = list(dict.fromkeys(f"{owner}'s {name}" for owner, name, _ in circle))
    verb = "keeps setting itself off" if len(names) == 1 else "keep setting each other off"
    fight.tell(
        "loop", f"{listing(names)} {verb}, so the loop is stopped here.", firing.owner, "T41"
    )
    return True
