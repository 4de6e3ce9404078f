"""TAoM's workshop: definitions to and from the form, in words, and in a sample."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from rules.core.codec import Json, dump, load
from rules.core.forms import Choice, Form
from rules.core.parts import Workshop
from rules.core.refusals import Objection, Refused
from rules.core.script import read_json, write_script
from rules.taom.definitions import Definition, Kind
from rules.taom.reading.definitions import read_definition
from rules.taom.stock import STOCK
from rules.taom.vocabulary import Verb, Who
from rules.taom.workshop import form, samples, wording
from rules.taom.workshop.amounts import PHRASES, from_words, in_words
from rules.taom.workshop.clause_fields import WHAT
from rules.taom.workshop.flaws import check_for_slips, flaws_of

_KINDS = {
    Kind.KEYWORD: "An effect that a spell carries, such as burning, draining or healing.",
    Kind.ITEM: "Something carried, used as a react or acting by itself.",
    Kind.ABILITY: "A passive, powered or class ability of a fighter.",
    Kind.LIMIT_BREAKER: "One huge spell a duel, with its casting conditions.",
    Kind.BOSS_ABILITY: "A rule that only a BOSS bends. It may be cloaked.",
    Kind.STATUS: "A condition that a keyword or an item leaves on a fighter.",
    Kind.SPITE: "A buff that a fighter can name when they anticipate Spite.",
}


class TaomWorkshop(Workshop):
    kinds = tuple(Choice(kind.value, kind.label, help) for kind, help in _KINDS.items())

    def stock(self) -> list[Json]:
        return [dump(each) for each in STOCK]

    def form(self, kind: str, others: Sequence[Json]) -> Form:
        return form.definition_form(load(kind, Kind, what="The kind"), others)

    def read(self, definition: Json, others: Sequence[Json]) -> Json:
        try:
            understood = read_definition(definition, others)
            check_for_slips(understood)
        except Refused as refused:
            raise Refused(*map(_for_the_form, refused.objections)) from None
        standard: Json = dump(understood)
        return standard

    def describe(self, definition: Json) -> list[str]:
        return wording.describe(load(definition, Definition, what="The definition"))

    def sample(self, definition: Json, others: Sequence[Json]) -> Json:
        return write_script(samples.sample(read_definition(definition, others), others))

    def from_form(self, kind: str, filled: Json) -> Json:
        definition = {"kind": kind, **_with_amounts(filled, from_words)}
        clauses = [
            {**clause, "then": [_effect_from_form(each) for each in clause.get("then", ())]}
            for clause in definition.get("clauses", ())
        ]
        further = _read_further(definition.pop("further", ""))
        definition["clauses"] = clauses + further
        if flaws := _flaws(definition):
            raise Refused(*flaws)
        return definition

    def to_form(self, definition: Json) -> Json:
        clauses = definition.get("clauses", [])
        shown = list(takewhile(_fits, clauses[: form.CLAUSES]))
        worded = _with_amounts({**definition, "clauses": shown}, in_words)
        filled: Json = {
            **worded,
            "clauses": [
                {**each, "then": list(map(_effect_to_form, each["then"]))}
                for each in worded["clauses"]
            ],
        }
        if further := clauses[len(shown) :]:
            filled["further"] = json.dumps(further, ensure_ascii=False)
        if spell := definition.get("spell"):
            filled["spell"] = f"({spell.rpartition('(')[2]}"
        return filled


def _flaws(written: Json) -> list[Objection]:
    """None for a definition that cannot be read at all, since `read` says why."""
    try:
        return flaws_of(load(written, Definition))
    except Refused:
        return []


def _fits(clause: Json) -> bool:
    return len(clause.get("if", ())) <= form.CONDITIONS and len(clause["then"]) <= form.EFFECTS


def _effect_from_form(filled: Json) -> Json:
    stored = {"whose": "who"} | dict.fromkeys(WHAT.values(), "what")
    return {stored.get(name, name): value for name, value in filled.items()}


def _effect_to_form(effect: Json) -> Json:
    verb = effect["do"]
    shown = {"what": WHAT.get(verb, ""), "who": "whose" if verb == Verb.CHANGE else "who"}
    return {shown.get(name, name): value for name, value in ({"who": Who.OWNER} | effect).items()}


def _with_amounts(node: Any, rewrite: Callable[[str], str]) -> Any:
    """A definition, or any part of it, with each of its amounts rewritten."""
    if isinstance(node, list):
        return [_with_amounts(each, rewrite) for each in node]
    if not isinstance(node, dict):
        return node
    amount = "value" if node.get("that") in PHRASES else "amount"
    return {
        name: rewrite(part) if name in (amount, "rounds") else _with_amounts(part, rewrite)
        for name, part in node.items()
    }


def _read_further(written: str) -> list[Json]:
    try:
        return load(read_json(written or "[]"), list[Json], what="This")
    except Refused as refused:
        raise Refused(str(refused), field="further") from None


def _for_the_form(objection: Objection) -> Objection:
    """The form has no field called `what`, and names measures in words."""
    path, _, last = objection.field.rpartition(".")
    if last in ("amount", "value", "rounds"):
        hint = re.compile(r"(?<=Did you mean )[a-z_]+(?=\?)")
        return replace(objection, message=hint.sub(lambda m: in_words(m[0]), objection.message))
    return replace(objection, field=f"{path}.do") if last == "what" else objection
