"""Reads and checks a power's definition."""

from msgspec.structs import replace

from rules.core.codec import Json, dump, load
from rules.core.refusals import Refused
from rules.spell_duel.powers import ARCANE_SKILL, SCHOOLS, Clause, Power
from rules.spell_duel.spelling import letters, pick, stock_spelling, tidy, within
from rules.spell_duel.statuses import ASLEEP, STATUSES
from rules.spell_duel.stock import STOCK
from rules.spell_duel.traits import ATTRIBUTES, RANKS, SIDES

KIND = "power"
MAX_CLAUSES = 3
MAX_COST = 30
INFLICTABLE = (*STATUSES, ASLEEP)

_SIGNED = ("trait", "rolls", "casting", "armor")
_MAX_AMOUNTS = {
    "barrier": 30,
    "summon": 3,
    "drain": 3,
    "fatigue": 3,
    "confuse": 2,
    "leech": 3,
    "relieve": 3,
}
_MAY_BE_ZERO = ("fear", "summon")
_HARMFUL_STATUSES = {ASLEEP, "stunned", "petrifying"}


def write_power(power: Power) -> Json:
    return {"kind": KIND, **dump(power)}


def read_power(definition: Json) -> Power:
    pick(str(definition.get("kind", KIND)), [KIND], "a kind of definition here", field="kind")
    fields = {name: value for name, value in definition.items() if name != "kind"}
    power = load(fields, Power, what="The power")
    if not letters(name := tidy(power.name, 40, "A power's name", field="name")):
        raise Refused("A power needs a name.", field="name")
    within(len(power.clauses), 1, MAX_CLAUSES, "The number of effects", field="clauses.0.do")
    within(len(power.also_called), 0, 5, "The number of other names", field="also_called")
    power = replace(
        power,
        name=stock_spelling(name, (each.name for each in STOCK)),
        school=pick(power.school, SCHOOLS, "a school", field="school"),
        rank=pick(power.rank, RANKS, "a Rank", field="rank"),
        cost=within(power.cost, 1, MAX_COST, "The cost", field="cost"),
        raise_penalty=within(power.raise_penalty, 0, 6, "The penalty", field="raise_penalty"),
        resisted_by=_resisting_trait(power),
        clauses=tuple(_clause(each, f"clauses.{n}") for n, each in enumerate(power.clauses)),
        also_called=tuple(tidy(n, 40, "A name", field="also_called") for n in power.also_called),
    )
    _check_sense(power)
    return power


def _resisting_trait(power: Power) -> str:
    if power.resistance == "none":
        return ""
    traits = (*ATTRIBUTES, ARCANE_SKILL)
    return pick(power.resisted_by, traits, "a trait to resist with", field="resisted_by")


def _clause(clause: Clause, path: str) -> Clause:
    most = _MAX_AMOUNTS.get(clause.do, 8)
    least = -most if clause.do in _SIGNED else 0 if clause.do in _MAY_BE_ZERO else 1
    within(clause.amount, least, most, "The amount", field=f"{path}.amount")
    within(clause.strength(True), least, most, "The amount on a raise", field=f"{path}.raised")
    if clause.sides not in SIDES:
        raise Refused("A die has 4, 6, 8, 10 or 12 sides.", field=f"{path}.sides")
    if clause.do == "ask":
        if not (text := tidy(clause.text, 300, "The question", field=f"{path}.text")):
            raise Refused("Write what the storyteller is to decide.", field=f"{path}.text")
        return Clause("ask", text=text)
    if clause.do != "inflict":
        return Clause(clause.do, clause.amount, clause.raised, clause.sides)
    status = pick(clause.status, INFLICTABLE, "a status", field=f"{path}.status")
    added = clause.raised_status and pick(
        clause.raised_status, INFLICTABLE, "a status", field=f"{path}.raised_status"
    )
    return Clause("inflict", status=status, raised_status=added)


def _check_sense(power: Power) -> None:
    statuses = {s for clause in power.clauses for s in (clause.status, clause.raised_status)}
    hurts = power.does("damage", "fatigue") or not _HARMFUL_STATUSES.isdisjoint(statuses)
    if power.harm == "none" and ((hurts and power.is_hostile) or power.does("field")):
        raise Refused(
            "This power injures or incapacitates. Say which, so that it waits for round 3.",
            field="harm",
        )
    if not power.is_hostile and power.resistance != "none":
        raise Refused("Only a power aimed at foes can be resisted.", field="resistance")
    if not power.is_hostile and power.does("damage", "drain", "dispel", "fear", "watch"):
        raise Refused("A power with this effect must be aimed at a foe.", field="aim")
    if power.aim == "area" and power.resistance == "opposed":
        raise Refused("An opposed roll needs one foe, not an area.", field="resistance")
    verbs = [clause.do for clause in power.clauses]
    if "leech" in verbs and "damage" not in verbs[: verbs.index("leech")]:
        field = f"clauses.{verbs.index('leech')}.do"
        raise Refused(
            "To heal by the Wounds dealt, an earlier effect must deal damage.", field=field
        )
    if power.extra and not power.does("damage", "summon"):
        raise Refused("Only damage or a summoning can be strengthened.", field="extra")
