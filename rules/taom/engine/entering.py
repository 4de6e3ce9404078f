"""Fighters enter from their sheets: at the start, or mid-fight (T37)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.refusals import Refused
from rules.core.setup import Entrant, Setup
from rules.core.spelling import find
from rules.core.system import Advance
from rules.core.wording import listing
from rules.taom.arena import BANDS, starting_cell
from rules.taom.cloaks import cloak
from rules.taom.definitions import Kind
from rules.taom.engine import paying
from rules.taom.engine.clashing import run_clashes
from rules.taom.engine.rounds import open_fight
from rules.taom.engine.triggers import fire_fighter
from rules.taom.library import Library, library_of
from rules.taom.options import Extension, Options, read_options
from rules.taom.reading.definitions import read_definitions
from rules.taom.reading.sheets import read_sheet, slots_taken
from rules.taom.sheets import Sheet
from rules.taom.state import Asset, Fighter, Secrets, State
from rules.taom.vocabulary import Trigger

PARTY = "The party"  # T60


def start(setup: Setup, dice: Dice) -> Advance[State]:
    options = read_options(setup.options)
    if options.ambusher:
        sides = [name for seat in setup.seats for name in (seat.name, seat.team) if name]
        if not (ambusher := find(options.ambusher, sides)):
            message = f"The ambusher “{options.ambusher}” is no fighter or team in this duel."
            raise Refused(message, rule="T37", field="ambusher")
        options = replace(options, ambusher=ambusher)
    band = next(number for number, each in BANDS.items() if each is options.starting_range)
    empty = State(options, (), {}, read_definitions(setup.definitions), band=band)
    entered = enter(empty, setup.seats, dice)
    if Extension.BOSS in options.extensions and not any(f.boss for f in entered.state.fighters):
        raise Refused("BOSS mode needs a fighter whose sheet is marked as the BOSS.", rule="T36")
    return Advance(entered.state, [*_opening(entered.state), *entered.events])


def enter(state: State, entrants: Sequence[Entrant], dice: Dice | None = None) -> Advance[State]:
    library = library_of(state.definitions)
    fighters, secrets, notes = [], dict(state.secrets), []
    for entrant in entrants:
        written = _sheet(entrant, library, state.options)
        sheet = _as_played(written, state.options)
        notes += _left_out(entrant.name, written, sheet)
        fighter, secrets[entrant.name] = _fighter(entrant, sheet, library, state.options)
        fighters.append(fighter)
    everyone = (
        _placed(state.fighters, fighters) if _uses(state.options, Extension.GRID) else fighters
    )
    state = replace(state, fighters=(*state.fighters, *everyone), secrets=secrets)
    if sum(each.boss for each in state.fighters) > 1:
        raise Refused("A fight has one BOSS at most.", rule="T36")
    fight = open_fight(state, dice)
    for entrant in sorted(entrants, key=lambda each: each.name):
        fire_fighter(fight, Trigger.DUEL_BEGINS, fight.actors[entrant.name])
    run_clashes(fight)
    for actor in fight.actors.values():
        if actor.ledger:
            paying.apply_ledger(fight, actor)
    return Advance(fight.to_state(), [*notes, *fight.events])


def _uses(options: Options, *extensions: Extension) -> bool:
    return any(each in options.extensions for each in extensions)


def _sheet(entrant: Entrant, library: Library, options: Options) -> Sheet:
    try:
        sheet = read_sheet(entrant.sheet, library)
    except Refused as refused:
        raise Refused(f"{entrant.name}'s sheet: {refused}") from None
    if len(slots := slots_taken(sheet, library)) > options.keyword_slots:
        message = f"{entrant.name} has {len(slots)} keywords, and this duel allows"
        raise Refused(f"{message} {options.keyword_slots}.", rule="T3")
    if sheet.ward == 0:
        raise Refused(f"{entrant.name} has no ward left, and needs a safe zone first.", rule="T37")
    return sheet


def _as_played(sheet: Sheet, options: Options) -> Sheet:
    """T38: what belongs to an extension that is not in play stays at home."""
    if not _uses(options, Extension.HANDICAP):
        sheet = replace(sheet, pool=1)
    if not _uses(options, Extension.ITEMS, Extension.WARFARE):
        sheet = replace(sheet, items=(), abilities=())
    if not _uses(options, Extension.LIMIT_BREAKERS):
        sheet = replace(sheet, limit_breakers=())
    if not _uses(options, Extension.GRID):
        sheet = replace(sheet, cell="")
    if not _uses(options, Extension.BOSS):
        sheet = replace(sheet, boss=False, boss_abilities=())
    if _uses(options, Extension.DUELING):  # T32: no hidden tricks
        approved = options.approved_items or sheet.items
        items = tuple(each for each in sheet.items if find(each, approved))
        weapons = sheet.weapons if options.consent else ()
        return replace(sheet, items=items, weapons=weapons, cloaked=())
    return sheet if _uses(options, Extension.WARFARE) else replace(sheet, weapons=(), cloaked=())


def _left_out(seat: str, written: Sheet, played: Sheet) -> list[Event]:
    """Only what the sheet shows openly is named."""
    shown = (*written.items, *written.abilities, *written.weapons)
    unused = [n for n in shown if n not in (*played.items, *played.abilities, *played.weapons)]
    if written.pool != played.pool:
        unused.append("a pool of their own")
    text = f"{seat} fights without {listing(unused)}: this duel's options leave that out."
    return [Event("left_out", text, seat=seat, rule="T38")] if unused else []


def _fighter(
    entrant: Entrant, sheet: Sheet, library: Library, options: Options
) -> tuple[Fighter, Secrets]:
    powers = [library.get(Kind.BOSS_ABILITY, name) for name in sheet.boss_abilities]
    hidden_items = [name for name in sheet.cloaked if library.find(Kind.ITEM, name)]
    team = entrant.team or (PARTY if _uses(options, Extension.BOSS) and not sheet.boss else "")
    fighter = Fighter(
        *(entrant.name, team, sheet.ward, sheet.mana, sheet.pool, sheet.keywords),
        *(sheet.nature, sheet.mood, sheet.cell, sheet.boss),
        assets=(
            *(Asset(Kind.ITEM, name) for name in sheet.items),
            *(Asset(Kind.ABILITY, name) for name in sheet.abilities),
            *(Asset(each.kind, each.name) for each in powers if not each.cloaked),
        ),
        cloaks=tuple(cloak(each) for each in powers if each.cloaked),
        weapons=sheet.weapons,
        cooldown=options.dispel_cooldown
        if sheet.dispel_cooldown is None
        else sheet.dispel_cooldown,
    )
    secrets = Secrets(
        spellbook=sheet.spellbook,
        limit_breakers=sheet.limit_breakers,
        assets=(
            *(Asset(Kind.ITEM, name) for name in hidden_items),
            *(Asset(each.kind, each.name) for each in powers if each.cloaked),
        ),
        weapons=tuple(name for name in sheet.cloaked if name not in hidden_items),
    )
    return fighter, secrets


def _placed(present: Sequence[Fighter], entering: Sequence[Fighter]) -> list[Fighter]:
    """T39: on the sheet's cell if it is free, and otherwise beside one's own side."""
    taken = {each.cell for each in present if not each.out}
    in_order = sorted(entering, key=lambda each: (each.side, each.name))
    cells = {}
    for fighter in in_order:
        if fighter.cell and fighter.cell not in taken:
            cells[fighter.name] = fighter.cell
            taken.add(fighter.cell)
    for place, fighter in enumerate(in_order, start=len(present)):
        if fighter.name not in cells:
            cells[fighter.name] = starting_cell(place, len(present) + len(entering), taken)
            taken.add(cells[fighter.name])
    return [replace(each, cell=cells[each.name]) for each in entering]


def _opening(state: State) -> list[Event]:
    options, events = state.options, []
    if _uses(options, Extension.DUELING):
        text = (
            f"This is a match under dueling rules, judged by {options.judge or 'the storyteller'}."
        )
        events.append(Event("judge", text, rule="T32"))
    if options.ambusher:
        text = f"{options.ambusher} springs an ambush, and has the first round alone."
        events.append(Event("ambush", text, rule="T37"))
    for fighter in state.fighters:
        if fighter.boss:
            text = f"{fighter.name} is the BOSS, and answers after seeing the party's moves."
            events.append(Event("boss", text, seat=fighter.name, rule="T36"))
    return events
