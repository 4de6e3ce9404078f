"""From Squaring the Circle to the Trash Talk (M3 to M6)."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.events import Event, Part
from rules.core.refusals import Refused
from rules.core.setup import Entrant, Setup
from rules.core.system import Advance
from rules.mage.arcana import Arcanum
from rules.mage.options import read_options
from rules.mage.orders import Opening
from rules.mage.pools import trash_talk_pool
from rules.mage.sheets import read_sheet
from rules.mage.state import Duelist, State
from rules.mage.throws import Roller, Throw

PRIME_TO_SQUARE = 2


def square_the_circle(setup: Setup) -> Advance[State]:
    first, second = map(_duelist, setup.seats)
    state = State((first, second), read_options(setup.options))
    able = [d.name for d in state.duelists if d.sheet.dots(Arcanum.PRIME) >= PRIME_TO_SQUARE]
    if not (state.options.officiant or able):
        message = "Nobody can square the circle: it takes an officiant, or a duelist with Prime 2."
        raise Refused(message, rule="M3", field="officiant")
    caster = "An officiant" if state.options.officiant else able[0]
    text = f"{caster} squares the circle, the spell that makes the ring. "
    text += f"{first.name} and {second.name} step inside."
    return Advance(state, [Event("circle", text, rule="M3")])


def open_duel(state: State, orders: Mapping[str, Opening], roller: Roller) -> Advance[State]:
    first, second = (armed(each, orders[each.name]) for each in state.duelists)
    events = [_reveal(first), _reveal(second)]
    while True:
        one, other = (talk_trash(state, each, roller) for each in (first, second))
        events += [one.event, other.event]
        if one.successes != other.successes:
            break
        events.append(Event("tie", "It is a tie, so both roll again.", rule="M5"))
    winner, loser = (first, second) if one.successes > other.successes else (second, first)
    bold = f"{winner.name} is Emboldened, and goes first in every round."
    shaken = f"{loser.name} is Unnerved: one die fewer in every roll."
    events += [
        Event("emboldened", bold, seat=winner.name, rule="M5"),
        Event("unnerved", shaken, seat=loser.name, rule="M6"),
    ]
    state = state.having(replace(winner, emboldened=True), replace(loser, unnerved=True))
    return Advance(replace(state, played=1, to_act=winner.name), events)


def armed(duelist: Duelist, opening: Opening) -> Duelist:
    return replace(duelist, arms=opening.arms, attribute=opening.attribute)


def talk_trash(state: State, duelist: Duelist, roller: Roller) -> Throw:
    return roller.throw(duelist.name, "trash_talk", trash_talk_pool(duelist, state.options))


def _duelist(entrant: Entrant) -> Duelist:
    try:
        sheet = read_sheet(entrant.sheet)
    except Refused as refused:
        raise Refused(f"{entrant.name}'s sheet is refused: {refused}") from None
    return Duelist(entrant.name, sheet, sheet.full_willpower, sheet.mana)


def _reveal(duelist: Duelist) -> Event:
    sword, shield = duelist.held.sword, duelist.held.shield
    text = f"{duelist.name} draws a Sword of {sword} and raises a Shield of {shield}."
    numbers = {"sword": sword.value, "shield": shield.value}
    return Event("arms", text, Part.ACTION, duelist.name, "M4", numbers=numbers)
