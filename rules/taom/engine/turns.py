"""Who answers next. A round is one step, or two when a BOSS answers after the party (T36)."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.rulings import Waivers
from rules.core.system import Advance
from rules.taom import veiling, wording
from rules.taom.arena import Arena
from rules.taom.clauses.context import Context
from rules.taom.clauses.ongoing import giving, ongoing_effects
from rules.taom.clauses.sources import fighter_sources
from rules.taom.engine import declaring
from rules.taom.engine.rounds import play_round
from rules.taom.library import library_of
from rules.taom.orders import Order
from rules.taom.state import Fighter, State
from rules.taom.vocabulary import Trait


def asked(state: State) -> list[str]:
    if state.outcome:
        return []
    able = _able(state)
    party = [] if state.held else [each.name for each in able if not each.boss]
    bosses = [each.name for each in able if each.boss]
    # T53: a round in which nobody can act still has to pass, so all are asked to let it.
    return party or bosses or [each.name for each in state.fighters if not each.out]


def advance(
    state: State, orders: Mapping[str, Order], dice: Dice, waivers: Waivers
) -> Advance[State]:
    if state.held:
        waivers = Waivers((*state.held_waivers.granted, *waivers.granted))
        standing_orders = {
            each.name: state.held[each.name]
            for each in state.fighters
            if each.name in state.held and not each.out
        }
        return play_round(state, {**standing_orders, **orders}, dice, waivers)
    if awaits_boss(state) and not any(each.boss and each.name in orders for each in state.fighters):
        return _hold(state, orders, waivers)
    return play_round(state, orders, dice, waivers)


def awaits_boss(state: State) -> bool:
    return any(each.boss and _is_able(state, each) for each in state.fighters)


def _hold(state: State, orders: Mapping[str, Order], waivers: Waivers) -> Advance[State]:
    events: list[Event] = []
    for seat, order in orders.items():
        events += declaring.actions(seat, order)
    telltales = [(index, event.seat) for index, event in enumerate(events)]
    hidden = {seat: blinded for seat, blinded in veiling.veiled(state).items() if seat in orders}
    veiling.hide(state, events, telltales, hidden, orders)
    for seat, order in orders.items():
        text = f"{seat} {wording.anticipating(order)}"
        events.append(declaring.anticipation(seat, text, state.round))
    return Advance(replace(state, held=dict(orders), held_waivers=waivers), events)


def _able(state: State) -> list[Fighter]:
    return [each for each in state.fighters if _is_able(state, each)]


def _is_able(state: State, fighter: Fighter) -> bool:
    ambusher = state.options.ambusher
    if fighter.out or (
        ambusher and state.round == 1 and ambusher not in (fighter.name, fighter.team)
    ):
        return False
    if not (fighter.statuses or fighter.assets):
        return True
    sources = fighter_sources(library_of(state.definitions), fighter, state.secrets[fighter.name])
    arena = Arena(state.options, state.round, state.band, len(state.fighters))
    return not giving(Trait.NO_ORDERS, ongoing_effects(sources, Context(arena, fighter)))
