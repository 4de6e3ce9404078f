"""T51: a fighter who has blinded another is seen a round late, by them and by the public."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from rules.core.events import Event, Part, Secret
from rules.taom.clauses.sources import spell_sources
from rules.taom.library import Library, library_of
from rules.taom.orders import Order
from rules.taom.spells import Spell
from rules.taom.state import STEPS, State
from rules.taom.views import View
from rules.taom.vocabulary import Verb


def veiled(state: State | View) -> dict[str, list[str]]:
    """Who may be hidden in the coming round, and from whom. It is known before any order is."""
    library = library_of(state.definitions)
    hidden: dict[str, list[str]] = {}
    for fighter in state.fighters:
        if fighter.statuses and not fighter.out:
            for blinder in library.blinders_of(fighter):
                hidden.setdefault(blinder, []).append(fighter.name)
    for cast in state.spells:
        if (
            cast.spell.keywords
            and cast.due < state.round * STEPS - 1
            and _blinds(library, cast.spell)
        ):
            hidden.setdefault(cast.caster, []).extend(set(cast.targets) - {cast.caster})
    return hidden


def secret(state: State, blinded: Iterable[str]) -> Secret:
    unseeing = set(blinded)
    seeing = tuple(each.name for each in state.fighters if each.name not in unseeing)
    return Secret(seeing, until=state.round + 2)


def hide(
    state: State,
    events: list[Event],
    telltales: Iterable[tuple[int, str]],
    hidden: Mapping[str, Iterable[str]],
    orders: Mapping[str, Order],
) -> None:
    """Make secret what a hidden fighter does, and post their decoy or a placeholder instead."""
    blinded: dict[int, set[str]] = {}
    for index, seat in telltales:
        if seat in hidden:
            blinded.setdefault(index, set()).update(hidden[seat])
    for index, seats in blinded.items():
        events[index] = replace(events[index], secret=secret(state, seats))
    for seat in hidden:
        text = f"What {seat} does cannot be made out until the next round is over."
        if seat in orders and seat not in state.held and orders[seat].decoy:
            events.append(Event("decoy", orders[seat].decoy, Part.PROSE, seat, "T51"))
            text = (
                f"{seat}'s post is only what can be made out. The truth is told after next round."
            )
        events.append(Event("veiled", text, seat=seat, rule="T51"))


@lru_cache(maxsize=4096)
def _blinds(library: Library, spell: Spell) -> bool:
    return any(
        effect.do is Verb.GIVE_STATUS and library.blinds(effect.what)
        for source in spell_sources(library, spell)
        for clause in source.compiled.definition.clauses
        for effect in clause.effects
    )
