"""An Edge or a Hindrance as data: a name and a few benefits, each of which changes one number."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.core.codec import Json, Value, as_key, load
from rules.core.refusals import Refused
from rules.spell_duel.spelling import letters, match, pick, tidy, within

KINDS = ("edge", "hindrance")
MAX_BENEFITS = 3
MAX_NAME = 60


class Verb(NamedTuple):
    """What a benefit can do: its label in the workshop, and the range of its amount."""

    label: str
    least: int
    most: int


VERBS = {
    "bonus": Verb("Change one kind of roll by this", -6, 6),
    "free_reroll": Verb("Try one kind of failed roll again, for free", 1, 1),
    "best_card": Verb("Draw this many more Action Cards, and keep the best", 1, 3),
    "worst_card": Verb("Draw this many more Action Cards, and keep the worst", 1, 3),
    "redraw": Verb("Replace an Action Card of this number or lower", 2, 10),
    "bennies": Verb("Change the starting Bennies by this", -3, 5),
    "reroll_bonus": Verb("Change a trait roll that a Benny bought again by this", -4, 4),
    "damage_reroll_bonus": Verb("Change damage that a Benny bought again by this", -4, 4),
    "channel": Verb("Save this many Power Points on a casting with a raise", 1, 5),
    "joker_points": Verb("Regain this many Power Points on a Joker", 1, 30),
    "duration": Verb("Sustain powers for this many more rounds", 1, 10),
    "ward": Verb("Take this off hostile powers and their damage", -6, 6),
    "dodge": Verb("Take this off ranged attacks", -6, 6),
    "fear_table": Verb("Change rolls on the Fear table by this", -6, 6),
    "ignore_wounds": Verb("Ignore this much of the penalty for Wounds", 1, 3),
    "cling_to_life": Verb("Ignore Wounds on the Vigor roll when Incapacitated", 1, 1),
    "more_wounds": Verb("Take this many more Wounds before falling", 1, 3),
}
ROLL_VERBS = ("bonus", "free_reroll")

# The kinds of roll that a benefit can name. One roll may be of several kinds.
ROLLS = {
    "cast": "casting a power",
    "counter": "countering a power",
    "occult": "watching for a spell",
    "attack": "attacking with a weapon",
    "test": "making a Test",
    "test_taunt": "making a Test with Taunt",
    "test_intimidation": "making a Test with Intimidation",
    "test_persuasion": "making a Test with Persuasion",
    "resist_test": "resisting a Test with Smarts or Spirit",
    "resist_taunt": "resisting Taunt",
    "resist_intimidation": "resisting Intimidation",
    "resist_power": "resisting or shrugging off a power",
    "resist_fear": "resisting a power that frightens",
    "recover": "recovering from Shaken or Stunned",
    "soak": "Soaking Wounds",
}

_IMPROVED = re.compile(r"^imp\b\.?|[(,]\s*imp(?:roved)?\b\.?\)?", re.I)
_REMARK = re.compile(r"[(\[:].*|\s[-–—]\s.*")


class Benefit(Value, frozen=True):
    """One thing that an Edge does. In a Hindrance it is usually for the worse."""

    do: str
    amount: int = 1
    roll: str = ""  # one of `ROLLS`, for the verbs that need one


class Edge(Value, frozen=True):
    kind: Literal["edge", "hindrance"]
    name: str
    benefits: tuple[Benefit, ...]
    replaces: tuple[str, ...] = ()  # lesser Edges, which do not add to this one
    note: str = ""  # shown with it: where it departs from the book, or is unconfirmed


def is_edge(definition: Json) -> bool:
    return letters(str(definition.get("kind", ""))) in KINDS


def read_edge(definition: Json) -> Edge:
    kind = pick(str(definition.get("kind", "")), KINDS, "a kind of definition", field="kind")
    edge = load({**definition, "kind": kind}, Edge, what=f"The {kind.title()}")
    if not letters(name := tidy(edge.name, MAX_NAME, "A name", field="name")):
        raise Refused(f"The {kind.title()} needs a name.", field="name")
    within(len(edge.benefits), 1, MAX_BENEFITS, "The number of effects", field="benefits.0.do")
    within(len(edge.replaces), 0, 5, "The number that it replaces", field="replaces")
    replaces = tuple(tidy(each, MAX_NAME, "A name", field="replaces") for each in edge.replaces)
    if match(name, replaces):
        raise Refused(f"{name} cannot replace itself.", field="replaces")
    benefits = tuple(_benefit(each, f"benefits.{n}") for n, each in enumerate(edge.benefits))
    if len({(each.do, each.roll) for each in benefits}) < len(benefits):
        raise Refused("Two effects change the same thing. Make them one.", field="benefits.0.do")
    note = tidy(edge.note, 300, "The note", field="note")
    return replace(edge, name=name, benefits=benefits, replaces=replaces, note=note)


def find_edge(written: str, edges: Sequence[Edge]) -> Edge | None:
    """The Edge that a line of a sheet names: "Bad Luck (major)", "Level Headed (Imp)"."""
    bare = _REMARK.sub("", _IMPROVED.sub("", written)).strip()
    if _IMPROVED.search(written):
        bare = f"Improved {bare}"
    major = [f"{bare} (Major)"] if re.search(r"\bmajor\b", written, re.I) else []
    by_name = {edge.name: edge for edge in edges}
    found = (match(name, by_name) for name in (written, *major, bare))
    return next((by_name[name] for name in found if name), None)


def edges_in_play(lines: Iterable[str], edges: Sequence[Edge]) -> tuple[Edge, ...]:
    """The Edges that a sheet's lines name, less those that another of them replaces."""
    named = dict.fromkeys(filter(None, (find_edge(line, edges) for line in lines)))
    replaced = {letters(name) for edge in named for name in edge.replaces}
    return tuple(edge for edge in named if letters(edge.name) not in replaced)


def _benefit(benefit: Benefit, path: str) -> Benefit:
    do = pick(as_key(benefit.do), VERBS, "an effect", field=f"{path}.do")
    verb, field = VERBS[do], f"{path}.amount"
    if not within(benefit.amount, verb.least, verb.most, "The amount", field=field):
        raise Refused("An amount of 0 would do nothing.", field=field)
    if do not in ROLL_VERBS:
        return Benefit(do, benefit.amount)
    roll = pick(benefit.roll, ROLLS, "a kind of roll", field=f"{path}.roll")
    if (do, roll) == ("free_reroll", "soak"):
        raise Refused("A Soak is never rolled again.", rule="S28", field=f"{path}.roll")
    return Benefit(do, benefit.amount, roll)
