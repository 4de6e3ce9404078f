"""The workshop, where a chronicle adds its own definitions and corrects the stock ones."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.codec import Json, dump
from rules.core.forms import Choice, Form
from rules.core.parts import Workshop
from rules.core.refusals import Refused
from rules.core.setup import folded
from rules.spell_duel.descriptions import describe_power
from rules.spell_duel.edges.definitions import is_edge, read_edge
from rules.spell_duel.edges.descriptions import describe_edge
from rules.spell_duel.edges.stock import STOCK_EDGES
from rules.spell_duel.forms.edge import EDGE_FORM
from rules.spell_duel.forms.power import POWER_FORM
from rules.spell_duel.power_definitions import KIND, read_power, write_power
from rules.spell_duel.samples.edges import edge_sample
from rules.spell_duel.samples.powers import power_sample
from rules.spell_duel.spelling import stock_spelling
from rules.spell_duel.stock import STOCK


class SpellWorkshop(Workshop):
    kinds = (
        Choice(KIND, "Power", "A spell. Give it a stock power's name to correct that one."),
        Choice("edge", "Edge", "A talent that changes cards, Bennies, Power Points or rolls."),
        Choice("hindrance", "Hindrance", "A flaw. It is played in the same way as an Edge."),
    )

    def stock(self) -> Sequence[Json]:
        return [*map(write_power, STOCK), *map(dump, STOCK_EDGES)]

    def form(self, kind: str, others: Sequence[Json]) -> Form:
        return POWER_FORM if kind == KIND else EDGE_FORM

    def read(self, definition: Json, others: Sequence[Json]) -> Json:
        if not is_edge(definition):
            return write_power(read_power(definition))
        edge = read_edge(definition)
        name = stock_spelling(edge.name, (each.name for each in STOCK_EDGES))
        for other in (*map(dump, STOCK_EDGES), *filter(is_edge, others)):
            if folded(other["name"]) == folded(name) and other["kind"] != edge.kind:
                problem = f"{name} is already listed among the {other['kind'].title()}s."
                raise Refused(problem, field="name")
        standard: Json = dump(replace(edge, name=name))
        return standard

    def describe(self, definition: Json) -> Sequence[str]:
        if is_edge(definition):
            return describe_edge(read_edge(definition))
        return describe_power(read_power(definition))

    def sample(self, definition: Json, others: Sequence[Json]) -> Json:
        if is_edge(definition):
            return edge_sample(read_edge(definition))
        return power_sample(read_power(definition))

    def stock_replaced_by(self, definition: Json) -> Json | None:
        wanted = (definition["kind"], definition["name"])
        return next((s for s in self.stock() if (s["kind"], s["name"]) == wanted), None)

    def from_form(self, kind: str, filled: Json) -> Json:
        if kind != KIND:
            benefits = [each for each in filled.get("benefits", ()) if each.get("do")]
            return {"kind": kind, **filled, "benefits": benefits}
        clauses = [
            {**clause, "sides": int(clause.get("sides", 6))}
            for clause in filled.get("clauses", ())
            if clause.get("do")
        ]
        return {"kind": kind, **filled, "clauses": clauses}

    def to_form(self, definition: Json) -> Json:
        if is_edge(definition):
            return definition
        clauses = [{**c, "sides": str(c.get("sides", 6))} for c in definition.get("clauses", ())]
        return {**definition, "clauses": clauses}
