"""Trait rolls with their modifiers listed. Previews and real rolls both start from these."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.core.wording import count, signed
from rules.spell_duel.cards import JOKERS
from rules.spell_duel.fighters import WILD_CARD_WOUNDS, Fighter
from rules.spell_duel.orders import Action
from rules.spell_duel.powers import ARCANE_SKILL, Power
from rules.spell_duel.spelling import letters
from rules.spell_duel.state import Table
from rules.spell_duel.statuses import HINDERING
from rules.spell_duel.traits import RANKS, TEST_SKILLS, Die
from rules.spell_duel.weapons import FISTS, Weapon

TARGET = 4
RAISE = 4
DISARM_PENALTY = -2


class Modifier(NamedTuple):
    label: str
    amount: int
    rule: str


@dataclass(frozen=True, slots=True)
class TraitRoll:
    """A trait roll that is about to be made. The log tells it as `who`, then `phrase`."""

    who: str
    purpose: str
    phrase: str
    rule: str
    trait: str
    die: Die
    wild: bool
    modifiers: tuple[Modifier, ...]
    target: int = TARGET
    reroll: bool = False  # a failure is rolled again
    free_reroll: str = ""  # the Edge that pays for that, if no Benny does
    reroll_modifiers: tuple[Modifier, ...] = ()

    @property
    def second_try(self) -> "TraitRoll":
        modifiers = (*self.modifiers, *self.reroll_modifiers)
        return replace(self, phrase="tries again", modifiers=modifiers)

    @property
    def bonus(self) -> int:
        return self.die.bonus + sum(modifier.amount for modifier in self.modifiers)


def trait_roll(
    who: Fighter,
    trait: str,
    purpose: str,
    phrase: str,
    rule: str,
    more: Iterable[Modifier] = (),
    target: int = TARGET,
    *,
    kinds: Collection[str] | None = None,
) -> TraitRoll:
    """A roll with its roller's own modifiers. Edges go by its `kinds`, or else by its purpose."""
    kinds = (purpose,) if kinds is None else kinds
    every = (*_own_state(who, purpose), *more, *from_edges(who, "bonus", kinds=kinds))
    modifiers = tuple(each for each in every if each.amount)
    die, wild = who.die(trait), not who.sheet.extra
    roll = TraitRoll(who.name, purpose, phrase, rule, trait, die, wild, modifiers, target)
    if free := who.edges_that("free_reroll", kinds):
        return replace(roll, reroll=True, free_reroll=free[0][0])
    if who.would_reroll("cast" if purpose == "attack" else purpose):
        return replace(roll, reroll=True, reroll_modifiers=(*from_edges(who, "reroll_bonus"),))
    return roll


def action_roll(
    table: Table, name: str, action: Action, actions: int, counter: int = TARGET
) -> TraitRoll:
    """The roll for one of a turn's `actions`. `counter` is the target that a watcher has set."""
    actor, foe = table[name], action.target
    more = [Modifier(count(actions, "action"), -2 * (actions - 1), "B2")]
    if action.do == "escape":
        by_force = actor.die("Strength").stepped(-2) > actor.die("Athletics")
        more.append(Modifier("by force", -2 * by_force, "B4"))
        trait = "Strength" if by_force else "Athletics"
        return trait_roll(actor, trait, "escape", f"rolls {trait} to escape", "B4", more)
    if action.do == "cast":
        return _cast_roll(table, actor, action, more, counter)
    more += _against(actor, table[foe])
    if action.do == "test":
        phrase, kinds = f"rolls {action.skill}", ("test", f"test_{letters(action.skill)}")
        return trait_roll(actor, action.skill, "test", phrase, "B3", more, kinds=kinds)
    if action.do == "disarm":
        more.append(Modifier("aiming at the hand", DISARM_PENALTY, "S29"))
        phrase = f"rolls {action.skill} to disarm"
        return trait_roll(actor, action.skill, "test", phrase, "S29", more, kinds=())
    if action.do == "watch":
        return trait_roll(actor, "Occult", "occult", "rolls Occult", "S7", more)
    weapon = weapon_of(actor, action)
    more += _deflection(table[foe], "ranged" if weapon.ranged else "melee")
    skill, target = ("Shooting", TARGET) if weapon.ranged else ("Fighting", table[foe].parry)
    phrase = f"rolls {skill}"
    return trait_roll(actor, skill, "attack", phrase, "S26", more, target)


def resist_roll(table: Table, action: Action, victim: str, *, raised: bool = False) -> TraitRoll:
    defender = table[victim]
    if action.do == "test":
        attribute = TEST_SKILLS.get(action.skill, "Smarts")
        kinds = [f"resist_{letters(action.skill)}", *["resist_test"] * (attribute != "Agility")]
        phrase = f"resists with {attribute}"
        return trait_roll(defender, attribute, "resist", phrase, "B3", kinds=kinds)
    if action.do == "disarm":
        return trait_roll(defender, "Strength", "resist", "holds on with Strength", "S29")
    power = table.power(action.power)
    more = [Modifier("the caster's raise", -power.raise_penalty * raised, "B8")]
    trait = resisting_trait(defender, power)
    phrase, kinds = f"resists {power.name} with {trait}", resisting_kinds(power)
    return trait_roll(defender, trait, "resist", phrase, "B8", more, kinds=kinds)


def resisting_kinds(power: Power) -> list[str]:
    """The kinds of roll that resisting a power counts as, for Edges."""
    return ["resist_power", *["resist_fear"] * power.does("fear")]


def counter_roll(table: Table, name: str, own: Power, theirs: Power) -> TraitRoll:
    watcher = table[name]
    more = [*counter_modifiers(own, theirs), *_casting(table, watcher)]
    phrase = f"rolls to counter {theirs.name}"
    return trait_roll(watcher, watcher.sheet.arcane_skill, "counter", phrase, "S8", more)


def soak_roll(victim: Fighter) -> TraitRoll:
    return trait_roll(victim, "Vigor", "soak", "spends a Benny to Soak", "B6")


def counter_modifiers(own: Power, theirs: Power) -> list[Modifier]:
    if own.is_same_as(theirs):
        return [Modifier("the same power", 4, "S8")]
    kin = own.school == theirs.school
    modifiers = [
        Modifier("the same school", -1, "S8") if kin else Modifier("another school", -2, "S8")
    ]
    if RANKS.index(own.rank) > RANKS.index(theirs.rank):
        modifiers.append(Modifier("a higher Rank", 1, "S8"))
    return modifiers


def resisting_trait(defender: Fighter, power: Power) -> str:
    return defender.sheet.arcane_skill if power.resisted_by == ARCANE_SKILL else power.resisted_by


def recipient(table: Table, name: str, action: Action) -> Fighter:
    """Whom a power is cast on. A friendly power that names a foe only makes them discard."""
    target = table[action.target]
    is_misaimed = not table.power(action.power).is_hostile and target.side != table[name].side
    return table[name] if is_misaimed else target


def weapon_of(fighter: Fighter, attack: Action) -> Weapon:
    """The weapon that an attack names, or else the fighter's usual one."""
    held = [] if fighter.is_("disarmed") else fighter.sheet.weapons
    return next((weapon for weapon in held if attack.weapon in ("", weapon.name)), FISTS)


def itemised(modifiers: Iterable[Modifier]) -> str:
    """The modifiers as terms to add to a sum: " − 1 (Wounds) + 2 (Joker)"."""
    return "".join(
        f" {signed(m.amount)[0]} {abs(m.amount)} ({m.label})" for m in modifiers if m.amount
    )


def joker(fighter: Fighter) -> Modifier:
    return Modifier("Joker", 2 if fighter.card in JOKERS else 0, "S17")


def from_effects(fighter: Fighter, kind: str, rule: str, sign: int = 1) -> Iterator[Modifier]:
    for effect in fighter.having(kind):
        yield Modifier(effect.power or effect.detail, sign * effect.amount, rule)


def from_edges(
    fighter: Fighter, verb: str, sign: int = 1, kinds: Collection[str] = ("",)
) -> Iterator[Modifier]:
    for name, amount in fighter.edges_that(verb, kinds):
        yield Modifier(name, sign * amount, "S30")


def wards(target: Fighter) -> list[Modifier]:
    """What a target takes off a hostile power's casting, and off its damage."""
    return [*from_effects(target, "ward", "B8", -1), *from_edges(target, "ward", -1)]


def _cast_roll(
    table: Table, caster: Fighter, action: Action, more: list[Modifier], counter: int
) -> TraitRoll:
    power, target = table.power(action.power), recipient(table, caster.name, action)
    own = caster.sheet.trappings_of(power.name)
    more += [Modifier(t, n, "S15") for t, n in table.terms.trappings.items() if letters(t) in own]
    more += _casting(table, caster)
    if power.is_hostile:
        more += [*_against(caster, target), *wards(target)]
    if power.aim == "foe" and power.does("damage"):
        more += _deflection(target, "ranged")
    if power.does("drain") and caster.sheet.arcane_skill != target.sheet.arcane_skill:
        more.append(Modifier("another kind of magic", -2, "B8"))
    phrase = f"rolls for {power.name}"
    return trait_roll(caster, caster.sheet.arcane_skill, "cast", phrase, "B8", more, counter)


def _own_state(fighter: Fighter, purpose: str) -> Iterator[Modifier]:
    penalty = min(fighter.wounds, WILD_CARD_WOUNDS)
    yield Modifier("Wounds", -penalty, "B5")
    ignoring = fighter.edges_that("ignore_wounds")
    if purpose == "incapacitation":
        ignoring += [(name, penalty) for name, _ in fighter.edges_that("cling_to_life")]
    for name, amount in ignoring:
        yield Modifier(name, ignored := min(amount, penalty), "S30")
        penalty -= ignored
    yield Modifier("Fatigue", -min(fighter.fatigue, 2), "B7")
    yield Modifier("Distracted", -2 * fighter.is_("distracted"), "B4")
    yield joker(fighter)
    yield from from_effects(fighter, "rolls", "S15")


def _casting(table: Table, caster: Fighter) -> Iterator[Modifier]:
    if hindrance := next(filter(caster.is_, HINDERING), None):
        yield Modifier(hindrance.title(), table.terms.hindered_penalty, "S15")
    yield from from_effects(caster, "casting", "S15")


def _against(actor: Fighter, foe: Fighter) -> Iterator[Modifier]:
    yield Modifier(f"{foe.name} is Vulnerable", 2 * foe.is_("vulnerable"), "B4")
    yield from from_effects(actor, "blind", "S21", -1)


def _deflection(foe: Fighter, kind: str) -> list[Modifier]:
    """The strongest power that deflects this kind of attack, and any Edge that dodges it."""
    by_power: Counter[tuple[str, str]] = Counter()
    for effect in foe.having("deflect"):
        if kind in effect.detail:
            by_power[effect.power, effect.detail] += effect.amount
    deflected = [Modifier(power, -n, "S21") for (power, _), n in by_power.most_common(1)]
    return [*deflected, *(from_edges(foe, "dodge", -1) if kind == "ranged" else ())]
