"""The duel, and a sheet, as a viewer is shown them."""

from collections.abc import Iterator
from fractions import Fraction

from rules.core.boards import Board, Fact, Gauge, Panel
from rules.core.quantities import exact
from rules.core.wording import listing
from rules.taom import wording
from rules.taom.arena import BANDS
from rules.taom.cloaks import cloak
from rules.taom.definitions import Kind
from rules.taom.drawing import drawing
from rules.taom.library import Library
from rules.taom.numbers import FULL_MANA, FULL_WARD, REELING, UNSTEADY, WEARY, divide
from rules.taom.options import Extension
from rules.taom.sheets import Sheet
from rules.taom.state import Cast, Fighter, Stage, at_moment, moment
from rules.taom.views import View

_EXHAUSTION = (
    (REELING, "Exhaustion: attacks need close range"),
    (UNSTEADY, "Exhaustion: cannot evade or aim"),
    (WEARY, "Exhaustion: physically weakened"),
)
_ASSETS = {Kind.ITEM: ("Items", "T34"), Kind.ABILITY: ("Abilities", "T34")}


def board(view: View) -> Board:
    in_play = [] if view.outcome else [_flight(cast) for cast in view.spells]
    if not (view.uses(Extension.GRID) or view.outcome):
        in_play.append(f"The fighters are at {BANDS[view.band].label}.")
    in_play += [f"What {name} did last round is still hidden." for name in view.unseen]
    return Board(tuple(_panel(view, each) for each in view.fighters), tuple(in_play), drawing(view))


def describe_sheet(sheet: Sheet, library: Library) -> list[Fact]:
    powers = [library.get(Kind.BOSS_ABILITY, name) for name in sheet.boss_abilities]
    cooldown = sheet.dispel_cooldown
    facts = [
        Fact("Ward", f"{exact(sheet.ward)}/{FULL_WARD}"),
        Fact("Mana", f"{exact(sheet.mana)}/{FULL_MANA}"),
        Fact("Pool", exact(sheet.pool) if sheet.pool != 1 else "", "T2"),
        Fact("Mana nature", sheet.nature),
        Fact("Keywords", ", ".join(sheet.keywords) or "None", "T3"),
        Fact("Dispel cooldown", "" if cooldown is None else f"{cooldown} rounds", "T19"),
        Fact("Items", ", ".join(sheet.items), "T34"),
        Fact("Abilities", ", ".join(sheet.abilities), "T34"),
        Fact("Weapons", ", ".join(sheet.weapons), "T37"),
        Fact("BOSS", "Yes" if sheet.boss else "", "T36"),
        *(
            Fact("BOSS ability", cloak(each) if each.cloaked else each.name, "T36")
            for each in powers
        ),
    ]
    return [each for each in facts if each.value]


def _panel(view: View, fighter: Fighter) -> Panel:
    gauges = (
        Gauge("Ward", Fraction(fighter.ward), Fraction(FULL_WARD)),
        Gauge("Mana", Fraction(fighter.mana), Fraction(FULL_MANA)),
    )
    facts = [*_facts(view, fighter), *(_own_facts(view) if fighter.name == view.seat else ())]
    statuses = () if fighter.out else tuple(_statuses(fighter))
    shown = tuple(each for each in facts if each.value)
    return Panel(fighter.name, gauges, shown, statuses, fighter.team, fighter.out)


def _facts(view: View, fighter: Fighter) -> Iterator[Fact]:
    if view.uses(Extension.HANDICAP) and len(view.fighters) == 2:
        other = next(each for each in view.fighters if each is not fighter)
        yield Fact("Handicap", exact(divide(fighter.pool, other.pool)), "T2")
    elif fighter.pool != 1:
        yield Fact("Pool", exact(fighter.pool), "T2")
    yield Fact("Keywords", ", ".join(fighter.keywords), "T3")
    yield Fact("Mana nature", fighter.nature)
    yield Fact("Mood", fighter.mood)
    yield Fact("Cell", fighter.cell, "T35")
    for kind, (label, rule) in _ASSETS.items():
        yield Fact(label, ", ".join(a.name for a in fighter.assets if a.kind is kind), rule)
    yield Fact("Weapons", ", ".join(fighter.weapons), "T37")
    powers = [each.name for each in fighter.assets if each.kind is Kind.BOSS_ABILITY]
    yield from (Fact("BOSS ability", each, "T36") for each in (*powers, *fighter.cloaks))
    yield Fact("Marks", str(fighter.marks or ""))
    if fighter.dispel_ready > view.round:
        yield Fact("Next dispel", f"Round {fighter.dispel_ready}", "T19")


def _own_facts(view: View) -> Iterator[Fact]:
    secrets = view.secrets
    if secrets.anticipation.do:
        yield Fact("Anticipated (secret)", wording.anticipated(secrets.anticipation), "T25")
    for name, plan in secrets.learned.items():
        yield Fact(f"{name}'s plan (secret)", wording.anticipated(plan), "T25")
    cloaked = [*(each.name for each in secrets.assets), *secrets.weapons]
    yield Fact("Cloaked (secret)", ", ".join(cloaked), "T37")
    if not view.me.limit_broken:
        yield Fact("Limit breakers (secret)", ", ".join(secrets.limit_breakers), "T33")


def _statuses(fighter: Fighter) -> Iterator[str]:
    if fighter.boss:
        yield "BOSS"
    for status in fighter.statuses:
        yield status.name + (f" through {moment(status.until - 1)}" if status.until else "")
    yield from [text for threshold, text in _EXHAUSTION if fighter.mana <= threshold][:1]
    for name, last in {burst.name: burst.round for burst in fighter.bursts}.items():
        yield f"Damage to come from {name}, through round {last}"


def _flight(cast: Cast) -> str:
    spell = f"{cast.caster}'s {cast.spell}"
    if cast.stage is Stage.STALLED:
        return f"{spell} will be cast {at_moment(cast.step)}."
    if cast.spell.defence:
        return f"{spell} stands, at strength {exact(cast.strength)}."
    targets = listing(cast.targets)
    if cast.stage is Stage.HIT:
        rest = "" if cast.helps else f" {wording.landing(None, cast.due)}"
        return f"{spell} has reached {targets}.{rest}"
    benefits = "".join(f"; {each.label.replace('the spell', 'it')}" for each in cast.granted)
    lands = wording.landing(cast.coping_round, cast.due, helps=cast.helps)
    return (
        f"{spell} is on its way to {targets} at strength {exact(cast.strength)}{benefits}. {lands}"
    )
