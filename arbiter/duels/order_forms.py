"""The order form of one seat: filled from its draft, read back into an order."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.utils.datastructures import MultiValueDict

from arbiter.duels.models.drafts import with_prose, without_prose
from arbiter.duels.posted_orders import PostedOrder, Typed, paste_digest
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.seat_rules import SeatRules
from arbiter.editor import ProseField
from arbiter.refusals import add_objections
from arbiter.specforms import Group, SpecForm
from rules.core.codec import Json
from rules.core.forms import Form
from rules.core.parts import Reading
from rules.core.referee import Appraisal
from rules.core.refusals import Refused


class OrderForm(SpecForm):
    """A game's order form. A page draws `form.prose` itself, above the game's fields."""

    def __init__(self, spec: Form, data: Any = None, **kwargs: Any) -> None:
        super().__init__(spec, data, **kwargs)
        if plain := self.fields.get("prose"):  # which an early lesson goes without
            self.fields["prose"] = ProseField(label=plain.label, required=False)

    def groups(self) -> Iterator[Group]:
        groups = super().groups()
        return (each for each in groups if [f.name for f in each.spec.fields] != ["prose"])

    def field_for(self, path: str) -> str:
        """An order's key may have no field of that name. It then goes to the first of its part."""
        part = path.partition(".")[0] + "."
        in_use = self.spec.in_use(self.cleaned_data)
        siblings = (name for name in self.fields if name in in_use and name.startswith(part))
        return super().field_for(path) or next(siblings, "")


@dataclass
class OrderFormState:
    """The form, with what the rules make of it. `order` is None if it cannot be understood."""

    form: OrderForm
    order: Json | None = None
    appraisal: Appraisal = field(default_factory=Appraisal)
    was_refused: bool = False
    pasted: str = ""
    paste_read: str = ""  # the digest of the last paste that was read
    paste_fault: str = ""
    reading: Reading | None = None  # of the turn that has just been pasted

    @property
    def problems(self) -> list[Any]:
        return [error for errors in self.form.errors.values() for error in errors]

    @property
    def legal_order(self) -> Json | None:
        return None if self.problems or self.appraisal.refusals else self.order


def read_typed(rules: SeatRules, typed: Typed, prose: str | None) -> OrderFormState:
    form = OrderForm(rules.form, MultiValueDict(typed | {"prose": [prose or ""]}))
    state = OrderFormState(form)
    state.pasted, state.paste_read = (form.data.get(name, "") for name in ("pasted", "paste_read"))
    if form.is_valid():
        try:
            state.order = rules.order_from_form(form.filled)
        except Refused as refused:
            state.appraisal = Appraisal(refusals=refused.objections)
        else:
            state.appraisal = rules.appraise(state.order)
        add_objections(form, state.appraisal.refusals)
        if rules.lesson and not state.problems and not rules.lesson.is_done_by(state.order or {}):
            form.add_error(None, rules.lesson.task)
    return state


def read_pasted(rules: SeatRules, posted: PostedOrder, prose: str) -> OrderFormState:
    """The form filled in from a turn as a forum has it. Its story fills only an empty box."""
    try:
        reading = rules.read_turn(posted.pasted)
    except Refused as refused:
        state = read_typed(rules, posted.typed, prose)
        state.paste_fault = str(refused)
    else:
        state = _filled_from(rules, without_prose(reading.data), prose.strip() or reading.prose)
        state.reading = reading
    state.pasted, state.paste_read = posted.pasted, paste_digest(posted.pasted)
    return state


def current_form_state(desk: Desk) -> OrderFormState:
    """The form as the player left it: their draft, or else their sealed order, or else blank."""
    draft, prose = desk.draft, current_prose(desk)
    if draft and draft.typed is not None:
        return read_typed(desk.rules, draft.typed, prose)
    if draft and draft.order is not None:
        return _filled_from(desk.rules, draft.order, prose)
    if desk.sealed:
        return _filled_from(desk.rules, without_prose(desk.sealed.content), prose)
    return untouched(desk.rules, prose)


def current_prose(desk: Desk) -> str:
    if desk.draft:
        return desk.draft.prose
    return (desk.sealed.content.get("prose") or "") if desk.sealed else ""


def untouched(rules: SeatRules, prose: str = "") -> OrderFormState:
    """With the cost and odds of what the form starts on, but no complaint before a first try."""
    try:
        facts = rules.appraise(rules.starting_order()).facts
    except Refused:
        facts = ()
    form = OrderForm(rules.form, initial={"prose": prose})
    return OrderFormState(form, appraisal=Appraisal(facts))


def _filled_from(rules: SeatRules, order: Json, prose: str) -> OrderFormState:
    try:
        filled = rules.order_to_form(order)
    except Refused:
        filled = order
    form = OrderForm(rules.form, initial_json=filled | {"prose": prose})
    return OrderFormState(form, with_prose(order, prose), rules.appraise(order))
