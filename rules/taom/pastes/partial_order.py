"""An order as it is pieced together from a pasted turn."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

from rules.core.codec import Json
from rules.taom.orders import Plan, Reaction
from rules.taom.pastes.markup import quoted
from rules.taom.reading.orders import MAX_REACTS, MAX_WORDS_LENGTH
from rules.taom.situation import PAIRINGS, Situation

_LEAD_ON = (Reaction.BRACE, Reaction.DISPEL)


class Certainty(IntEnum):
    """How sure a reading of some words is.

    Of two claims on one place in the order, the surer one gets it.
    """

    MARKED = 0
    PLAIN = 1
    GUESSED = 2


@dataclass(frozen=True, slots=True)
class Claim:
    """Words that ask for a place in the order. `place` fills it, and says whether it was free."""

    source: str
    place: Callable[[], bool]
    certainty: Certainty
    doubt: str = ""  # put to the writer if it gets its place
    may_be_story: bool = False  # so nobody need be told if it does not


@dataclass
class PartialOrder:
    """The parts of an order found so far, with the doubts and notes for its writer."""

    situation: Situation
    reacts: list[Json] = field(default_factory=list)
    respond: Json = field(default_factory=dict)
    anticipate: Json = field(default_factory=dict)
    general: Json = field(default_factory=dict)
    claims: list[Claim] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def react(self, do: Reaction, **details: object) -> bool:
        react = {"do": do.value, **details}
        if react in self.reacts:
            return True
        reacts = sorted([*self.reacts, react], key=lambda each: each["do"] not in _LEAD_ON)
        if len(reacts) > MAX_REACTS or any(each["do"] not in _LEAD_ON for each in reacts[:-1]):
            return False
        self.reacts = reacts
        return True

    def put(self, place: Json, key: str, value: object) -> bool:
        return bool(place.setdefault(key, value) == value)

    def plan(self, *plans: Plan, spell: str = "") -> bool:
        together = list(dict.fromkeys([*self.anticipate.get("do", ()), *map(str, plans)]))
        if len(together) > 1 and not any(pairing.issuperset(together) for pairing in PAIRINGS):
            return False
        if spell and not self.put(self.anticipate, "spell", spell):
            return False
        self.anticipate = {"do": together} | self.anticipate | {"do": together}
        return True

    def say(self, place: Json, key: str, words: str) -> bool:
        """Adds to Talk or Think, if there is room."""
        said = f"{place.get(key, '')} {words}".strip()
        if len(said) <= MAX_WORDS_LENGTH:
            place[key] = said
        return len(said) <= MAX_WORDS_LENGTH

    def place_claims(self) -> None:
        for claim in sorted(self.claims, key=lambda each: each.certainty):
            if claim.place():
                self.doubts += [claim.doubt] if claim.doubt else []
            elif not claim.may_be_story:
                self.doubts.append(
                    f"{quoted(claim.source)} was left out, since its place in the order is "
                    "already taken. Check that the right one was kept, and that your prose "
                    "gives no plan away."
                )

    def to_json(self) -> Json:
        react: Json = {}
        for each in reversed(self.reacts):
            react = {**each, "then": react} if react else each
        slots = {"react": react, "respond": self.respond, "anticipate": self.anticipate}
        return {name: slot for name, slot in slots.items() if slot} | self.general
