"""A duel's options (S1): the terms that everyone agrees to before the duel."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.codec import Json, Value, load, tidied
from rules.core.refusals import Refused
from rules.core.wording import count, signed
from rules.spell_duel.spelling import letters, pick, tidy, within

MAX_BOUTS = 20
MAX_SURROUNDINGS = 20
MAX_TEXT = 1_000

_SURROUNDING = re.compile(r"(.*?[^\W\d_])[\s:=(]*([-+]?)\s*(\d{1,2})\)?")


class Options(Value, frozen=True):
    stakes: str = ""
    to_the: str = "knockout"
    after_third: str = "again"
    bouts: int = 5
    familiars: bool = True
    creature_duel: bool = False
    any_weapon: bool = False
    safe_yard: bool = False
    accident_chance: int = 0  # in a hundred
    surroundings: tuple[str, ...] = ()  # "water +1"
    hindered_penalty: int = -2
    house_rules: str = ""

    @property
    def is_to_the_death(self) -> bool:
        return self.to_the == "death"

    @property
    def trappings(self) -> dict[str, int]:
        lines = (line.rpartition(" ") for line in self.surroundings)
        return {trapping: int(modifier) for trapping, _, modifier in lines}


def read_options(options: Json) -> Options:
    options = tidied(options)
    if isinstance(by_trapping := options.get("surroundings"), dict):
        options = {**options, "surroundings": [f"{t} {n}" for t, n in by_trapping.items()]}
    terms = load(options, Options, what="The terms")
    terms = replace(
        terms,
        stakes=tidy(terms.stakes, MAX_TEXT, "The stakes", field="stakes"),
        house_rules=tidy(terms.house_rules, MAX_TEXT, "House rules", field="house_rules"),
        to_the=pick(terms.to_the, ("knockout", "death"), "an ending", field="to_the"),
        after_third=pick(
            terms.after_third, ("again", "open", "judge"), "a way to go on", field="after_third"
        ),
        surroundings=_surroundings(terms.surroundings),
    )
    within(terms.bouts, 1, MAX_BOUTS, "The number of bouts", field="bouts")
    within(terms.accident_chance, 0, 100, "The chance of an accident", field="accident_chance")
    within(terms.hindered_penalty, -10, 0, "The penalty", field="hindered_penalty")
    if terms.safe_yard and terms.is_to_the_death:
        raise Refused(
            "A duel to the death cannot be fought in a safe yard.", rule="S14", field="safe_yard"
        )
    return terms


def _surroundings(lines: tuple[str, ...]) -> tuple[str, ...]:
    field, found = "surroundings", {}
    within(len(lines), 0, MAX_SURROUNDINGS, "The number of surroundings", field=field)
    text = ",".join(tidy(line, 200, "A line of surroundings", field=field) for line in lines)
    for entry in filter(str.strip, re.split("[,;]", text)):
        parts = _SURROUNDING.fullmatch(re.sub("[−–]", "-", entry.strip().lower()))
        if not parts:
            problem = f"“{entry.strip()}” needs a Trapping and a modifier, such as water +1."
            raise Refused(problem, rule="S15", field=field)
        if letters(parts[1]) in found:
            raise Refused(f"The surroundings list “{parts[1]}” twice.", field=field)
        modifier = within(int(parts[2] + parts[3]), -10, 10, "A modifier", field=field)
        found[letters(parts[1])] = f"{parts[1]} {modifier:+}"
    within(len(found), 0, MAX_SURROUNDINGS, "The number of surroundings", field=field)
    return tuple(found.values())


def quoted(text: str) -> str:
    """The players' words, as the end of a sentence."""
    return f"“{text}”" if text.endswith((".", "!", "?", "…")) else f"“{text}”."


def tell_terms(terms: Options) -> Iterator[str]:
    yield "The duel is to the death." if terms.is_to_the_death else "The duel is to a knockout."
    yield {
        "again": f"It is judged on Wounds after {count(terms.bouts, 'bout')} of three rounds.",
        "open": f"Ordinary combat follows round 3, and is judged after round {3 * terms.bouts}.",
        "judge": "It is judged on Wounds after round 3.",
    }[terms.after_third]
    if terms.stakes:
        yield f"At stake: {quoted(terms.stakes)}"
    if terms.creature_duel:
        yield "It is a creature duel: a side with no summoned creature after round 3 loses."
    if not terms.familiars:
        yield "Familiars stay out of it."
    if terms.any_weapon:
        yield "Any weapon is allowed."
    if terms.safe_yard:
        risk = f", but fails {terms.accident_chance} times in 100" if terms.accident_chance else ""
        yield f"The yard is safe{risk}."
    if terms.surroundings:
        each = (f"{trapping} {signed(n)}" for trapping, n in terms.trappings.items())
        yield f"Surroundings: {', '.join(each)}."
    if terms.house_rules:
        yield f"Also agreed: {quoted(terms.house_rules)}"
