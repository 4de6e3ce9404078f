"""What each clause of a power does once the power has taken hold."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count as numbers

from msgspec.structs import replace

from rules.core.events import Part
from rules.core.wording import count, listing
from rules.spell_duel.blows import power_blow
from rules.spell_duel.descriptions import describe_effect, effect_kind
from rules.spell_duel.fighters import Effect, Fighter
from rules.spell_duel.harm import afflict, end_powers, fall, strike, tire
from rules.spell_duel.orders import Action
from rules.spell_duel.powers import Clause, Power
from rules.spell_duel.sheets import creature_sheet
from rules.spell_duel.spelling import match
from rules.spell_duel.state import Table
from rules.spell_duel.statuses import FLED, RELIEVED, TEST_RESULTS
from rules.spell_duel.step_state import StepState
from rules.spell_duel.trait_rolls import Modifier, from_edges, itemised, resisting_trait

DURATION = 5
MAX_SUMMONED = 3
# S22: the least total on the d20 for each result.
FEAR_TABLE = (
    (13, ("shaken", "distracted")),
    (10, ("shaken",)),
    (7, ("vulnerable",)),
    (4, ("distracted",)),
)


@dataclass(frozen=True, slots=True)
class Spell:
    """One power taking hold of one target."""

    step: StepState
    caster: str
    target: str
    power: Power
    action: Action
    raised: bool
    wounds_dealt: list[int] = field(default_factory=list)

    def take_hold(self) -> None:
        for clause in self.power.clauses:
            # A creature that is struck down leaves the table, but its Wounds still feed a leech.
            has_target = self.step.table.is_present(self.target) or clause.do == "leech"
            if has_target and self.step.table.can_act(self.caster):
                _VERBS.get(clause.do, _modify)(self, clause)

    def effect(self, kind: str, amount: int = 0, detail: str = "", weakens_by: int = 0) -> Effect:
        """What the power leaves on its target, with who sustains it and how it can end."""
        table, power = self.step.table, self.power
        rounds = DURATION + table[self.caster].edge_total("duration")
        last_round = table.round + rounds - 1 if power.lasting else 0
        effect = Effect(kind, amount, detail, power.name, self.caster, last_round)
        if power.resistance != "later":
            return effect
        trait = resisting_trait(table[self.target], power)
        return replace(effect, shrugged_by=trait, step=weakens_by)

    def inflict(self, status: str, rule: str = "B4") -> None:
        afflict(self.step, self.target, status, rule, self.effect(status))

    def tell(self, kind: str, text: str, rule: str = "B8", arithmetic: str = "") -> None:
        self.step.tell(kind, text, self.target, rule, arithmetic=arithmetic)


def watch(step: StepState, watcher: str, foe: str) -> None:
    """S7: the watcher will be shown the first power of the foe's next turn."""
    step.change(foe, watched_by=tuple(dict.fromkeys((*step.table[foe].watched_by, watcher))))
    text = f"{watcher} will see the first power of {foe}'s next turn, and may counter it."
    step.tell("watched", text, watcher, "S7")


def free_name(table: Table, name: str) -> str:
    taken = [fighter.name for fighter in table.fighters]
    names = (f"{name} {number}" if number > 1 else name for number in numbers(1))
    return next(each for each in names if match(each, taken) is None)


def _modify(spell: Spell, clause: Clause) -> None:
    detail = {
        "trait": spell.action.trait,
        "deflect": "melee and ranged" if spell.raised else spell.action.against,
        "field": str(clause.sides),
    }.get(clause.do, "")
    amount = clause.strength(spell.raised)
    effect = spell.effect(clause.do, amount, detail, abs(clause.amount))
    if spell.step.table.version > 1:
        alike = [each for each in spell.power.clauses if each.do == clause.do]
        twin = next(number for number, each in enumerate(alike) if each is clause)
        kind = effect_kind(spell.power, clause)
        effect = replace(effect, kind=kind, twin=twin, step=effect.step or abs(amount))
    bearers = [spell.target]
    if clause.do == "barrier" and spell.raised:
        bearers = [friend.name for friend in spell.step.table.friends(spell.target)]
    for bearer in bearers:
        spell.step.add(bearer, effect)
    text = f"{spell.power.name} on {listing(bearers)}: {describe_effect(effect)}"
    if clause.do == "trait":  # a die stops at d4, so say where it ends up
        text += f"; it is now {spell.step.table[spell.target].die(detail)}"
    if effect.last_round and spell.step.table.ordinary:
        text += f", through round {effect.last_round}"
    spell.tell("power", f"{text}.")


def _damage(spell: Spell, clause: Clause) -> None:
    caster, victim = spell.step.table[spell.caster], spell.step.table[spell.target]
    name, extra = spell.power.name, spell.action.extra
    blow = power_blow(caster, victim, name, clause, raised=spell.raised, extra=extra)
    spell.wounds_dealt.append(strike(spell.step, blow))


def _inflict(spell: Spell, clause: Clause) -> None:
    for status in filter(None, (clause.status, clause.raised_status * spell.raised)):
        if spell.step.table.can_act(spell.target):
            spell.inflict(status)


def _confuse(spell: Spell, clause: Clause) -> None:
    chosen_first = sorted(TEST_RESULTS, key=lambda status: status != spell.action.inflict)
    for status in chosen_first[: clause.strength(spell.raised)]:
        spell.inflict(status)


def _relieve(spell: Spell, clause: Clause) -> None:
    suffered = [status for status in RELIEVED if spell.step.table[spell.target].having(status)]
    suffered.sort(key=lambda status: status != spell.action.clear)
    if cleared := suffered[: clause.strength(spell.raised)]:
        spell.step.clear(spell.target, *cleared)
        spell.tell("relief", f"{spell.target} is no longer {listing(map(str.title, cleared))}.")
    else:
        spell.tell("relief", f"{spell.target} has nothing to be relieved of.")


def _fatigue(spell: Spell, clause: Clause) -> None:
    if spell.step.table.can_act(spell.target):
        tire(spell.step, spell.target, clause.strength(spell.raised), "S23")


def _heal(spell: Spell, clause: Clause) -> None:
    _mend(spell.step, spell.target, clause.strength(spell.raised))


def _leech(spell: Spell, clause: Clause) -> None:
    if wounds := min(sum(spell.wounds_dealt), clause.strength(spell.raised)):
        _mend(spell.step, spell.caster, wounds)


def _mend(step: StepState, name: str, wounds: int) -> None:
    patient = step.table[name]
    healed = max(min(wounds, patient.wounds - patient.sheet.wounds), 0)
    left = patient.wounds - healed
    step.change(name, wounds=left)
    if healed:
        text = f"{name} is healed of {count(healed, 'Wound')}."
        step.tell("healing", text, name, "B8", arithmetic=f"{patient.wounds} − {healed} = {left}")
    else:
        step.tell("healing", f"{name} has no Wound from this duel to heal.", name, "B8")


def _watch(spell: Spell, clause: Clause) -> None:
    watch(spell.step, spell.caster, spell.step.table[spell.target].seat)


def _drain(spell: Spell, clause: Clause) -> None:
    step, dice = spell.step, range(clause.strength(spell.raised))
    rolled = sum(step.chance.plain(step, spell.caster, "damage", clause.sides) for _ in dice)
    lost = min(rolled, step.table[spell.target].power_points)
    text = f"{spell.target} loses {count(lost, 'Power Point')}"
    if spell.raised:
        step.change(spell.caster, power_points=step.table[spell.caster].power_points + lost)
        text += f" to {spell.caster}"
    text += ", all that they had" * (lost < rolled)
    spell.tell("drain", f"{text}.", arithmetic=step.pay(spell.target, lost))


def _dispel(spell: Spell, clause: Clause) -> None:
    table = spell.step.table
    owner = table[spell.target].seat
    active = [effect.power for _, effect in table.in_effect() if effect.caster == owner]
    if not active:
        spell.tell("dispel", f"{owner} has no power at work to dispel.")
        return
    chosen = spell.action.ends if spell.action.ends in active else active[0]
    spell.tell("dispel", f"{owner}'s {chosen} ends.")
    end_powers(spell.step, lambda effect: (effect.caster, effect.power) == (owner, chosen))


def _fear(spell: Spell, clause: Clause) -> None:
    step, name = spell.step, spell.target
    if step.table[name].sheet.extra:
        fall(step, name, FLED, f"{name} flees in terror.", "S22")
        return
    face = step.chance.plain(step, name, "fear", 20)
    own = Modifier(spell.power.name, clause.strength(spell.raised), "S22")
    modifiers = [own, *from_edges(step.table[name], "fear_table")]
    total = face + sum(modifier.amount for modifier in modifiers)
    suffered = next((result for least, result in FEAR_TABLE if total >= least), ())
    text = f"{name} {'gives way to' if suffered else 'masters'} the fear."
    spell.tell("fear", text, "S22", f"d20 rolls {face}{itemised(modifiers)}")
    for status in suffered:
        spell.inflict(status, "S22")


def _summon(spell: Spell, clause: Clause) -> None:
    table = spell.step.table
    master = table[spell.caster]
    if sum(bool(each.summoning) for each in table.creatures(master.name)) >= MAX_SUMMONED:
        spell.tell("summon", f"{master.name} can hold no more creatures.", "S25")
        return
    die = "d8" if spell.action.extra else "d6"
    creature = Fighter(
        free_name(table, f"{master.name}'s ally"),
        master.side,
        creature_sheet(die),
        most_wounds=clause.strength(spell.raised),
        card=master.card,
        master=master.name,
        summoning=spell.effect("summon"),
    )
    spell.step.set(fighters=(*table.fighters, creature))
    text = (
        f"{creature.name} appears, with a {die} in every trait and Toughness {creature.toughness}."
    )
    spell.tell("summon", text, "S25")


def _ask(spell: Spell, clause: Clause) -> None:
    text = f"{spell.power.name} on {spell.target}{', with a raise' * spell.raised}: {clause.text}"
    spell.step.tell("question", text, spell.caster, "B8", part=Part.QUESTION)


# Every other verb leaves an effect of its own name on the target.
_VERBS: dict[str, Callable[[Spell, Clause], None]] = {
    "damage": _damage,
    "inflict": _inflict,
    "confuse": _confuse,
    "relieve": _relieve,
    "fatigue": _fatigue,
    "heal": _heal,
    "leech": _leech,
    "watch": _watch,
    "drain": _drain,
    "dispel": _dispel,
    "fear": _fear,
    "summon": _summon,
    "ask": _ask,
}
