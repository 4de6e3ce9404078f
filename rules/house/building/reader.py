"""Reads a definition's formulas and references, and collects every fault instead of stopping."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count

from rules.core.formulas import Formula, Name, parse, parse_condition
from rules.core.formulas.nodes import Constant, Function, Junction
from rules.core.formulas.vocabulary import plain
from rules.core.refusals import Objection, Refused
from rules.core.spelling import find
from rules.house.building.glossary import Known, Moment, vocabulary
from rules.house.definition import Definition, Who
from rules.house.game import ROUNDS_RULE, SHEET_RULE, Line
from rules.house.keys import FOE, OWN

MAX_FAULTS = 20

_PLACE = re.compile(r"\{([^{}]*)}")
_FIGHTERS = {"you": OWN, "attacker": OWN, "foe": FOE, "defender": FOE}


class Reader:
    def __init__(self, definition: Definition) -> None:
        self.faults: list[Objection] = []
        self._names = [vocabulary(definition, defending=each) for each in (False, True)]
        self.formulas: list[Formula] = []
        self._rules = {ROUNDS_RULE, SHEET_RULE, "H-"}

    @property
    def has_given_up(self) -> bool:
        """Suggesting a name for each mistake is slow, so after many no more formulas are read."""
        return len(self.faults) >= MAX_FAULTS

    def fault(self, field: str, message: str) -> None:
        self.faults.append(Objection(message, field=field))

    def rule(self, name: str, sort: str = "rule") -> str:
        """A new rule's id, which is shown as its name. `sort` tells two of one name apart."""
        titles = chain([name, f"{name} {sort}"], (f"{name} {sort} {n}" for n in count(2)))
        ids = ("H-" + "-".join(re.findall(r"[^\W_]+", title)) for title in titles)
        rule = next(each for each in ids if each not in self._rules)
        self._rules.add(rule)
        return rule

    def dice(self, text: str, field: str, at: Moment, who: Who = "attacker") -> Formula:
        if self.has_given_up:
            return Constant(0)
        try:
            return self._known(parse(text, self._names[who == "defender"]), at)
        except Refused as refused:
            self.fault(field, str(refused))
            return Constant(0)

    def number(self, text: str, field: str, at: Moment, who: Who = "attacker") -> Formula | None:
        """A formula that may be left empty, and throws no dice."""
        if not text.strip():
            return None
        formula = self.dice(text, field, at, who)
        if formula.pools:
            self.fault(field, "No dice can be thrown here. Give a number, or a sum of names.")
        return formula

    def condition(self, text: str, field: str, at: Moment, who: Who = "attacker") -> Formula | None:
        if not text.strip() or self.has_given_up:
            return None
        try:
            return self._known(_as_flags(parse_condition(text, self._names[who == "defender"])), at)
        except Refused as refused:
            self.fault(field, str(refused))
            return None

    def line(self, text: str, field: str, at: Moment) -> Line:
        """Narration, in which {you} and {foe} stand for the fighters and {Damage} for a number."""
        parts: list[str | Name] = []
        for index, part in enumerate(_PLACE.split(" ".join(text.split()))):
            if index % 2 == 0:
                parts.append(part)
            elif plain(part) in _FIGHTERS:
                parts.append(Name((_FIGHTERS[plain(part)], ""), part))
            elif isinstance(name := self.dice(part, field, at), Name):
                parts.append(name)
            elif not any(fault.field == field for fault in self.faults):
                self.fault(field, "Between { and } goes “you”, “foe” or the name of one number.")
        return tuple(part for part in parts if part != "")

    def one_of(self, written: str, names: Iterable[str], field: str, what: str) -> str:
        """The name as its owner spells it."""
        found = find(written, names) or ""
        if not found:
            missing = f"There is no {what} called “{written}”." if written else f"Choose a {what}."
            self.fault(field, missing)
        return found

    def _known(self, formula: Formula, at: Moment) -> Formula:
        for name in formula.names:
            assert isinstance(name, Known)
            if name.doubt:
                raise Refused(name.doubt)
            if name.since > at:
                raise Refused(
                    f"“{name.label}” is not known yet at this point. Each stage has its picks, "
                    "then its rolls, then its outcomes, in the order listed."
                )
        self.formulas.append(formula)
        return formula


def _as_flags(condition: Formula) -> Formula:
    match condition:
        case Known(as_flag=Known() as flag):
            return flag
        case Function(name="not"):
            return replace(condition, of=_as_flags(condition.of))
        case Junction():
            return replace(condition, conditions=tuple(map(_as_flags, condition.conditions)))
    return condition
