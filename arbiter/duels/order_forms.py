"""The order form of one seat: filled from its draft, read back into an order."""

from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from arbiter.duels.selectors.desks import Desk
from arbiter.refusals import add_objections
from arbiter.specforms import SpecForm
from rules.core.codec import Json
from rules.core.referee import MAX_PROSE_LENGTH, Appraisal
from rules.core.refusals import Refused

Typed = dict[str, list[str]]

_NOT_TYPED = ("csrfmiddlewaretoken", "step", "intent", "entropy", "seal_seen")


@dataclass
class OrderFormState:
    """The form, with what the rules make of it. `order` is None if it cannot be understood."""

    form: SpecForm
    order: Json | None = None
    appraisal: Appraisal = field(default_factory=Appraisal)
    is_from_earlier_step: bool = False
    was_refused: bool = False
    pasted: str = ""
    paste_fault: str = ""
    not_understood: tuple[str, ...] = ()

    @property
    def prose(self) -> str:
        typed = self.form["prose"].value() if "prose" in self.form.fields else ""  # as in a lesson
        return str(typed or "")[:MAX_PROSE_LENGTH]

    @property
    def problems(self) -> list[Any]:
        return [error for errors in self.form.errors.values() for error in errors]


def typed_in(post: QueryDict) -> Typed:
    return {name: values for name, values in post.lists() if name not in _NOT_TYPED}


def read_typed(desk: Desk, typed: Typed) -> OrderFormState:
    form_state = OrderFormState(SpecForm(desk.spec, MultiValueDict(typed)))
    if form_state.form.is_valid():
        try:
            form_state.order = desk.order_from_form(form_state.form.filled)
        except Refused as refused:
            form_state.appraisal = Appraisal(refusals=refused.objections)
        else:
            form_state.appraisal = desk.appraise(form_state.order)
        add_objections(form_state.form, form_state.appraisal.refusals)
        if (
            desk.lesson
            and not form_state.problems
            and not desk.lesson.is_done_by(form_state.order or {})
        ):
            form_state.form.add_error(None, desk.lesson.task)
    return form_state


def read_pasted(desk: Desk, text: str) -> OrderFormState:
    """The form filled in from a turn as a forum has it, for the player to confirm."""
    try:
        reading = desk.read_turn(text)
    except Refused as refused:
        return OrderFormState(SpecForm(desk.spec), pasted=text, paste_fault=str(refused))
    form_state = _filled_from(desk, reading.data)
    form_state.pasted, form_state.not_understood = text, reading.not_understood
    return form_state


def current_form_state(desk: Desk) -> OrderFormState:
    """The form as the player left it: their draft, or else their sealed order, or else blank."""
    draft = desk.draft
    if draft and draft.typed is not None:
        form_state = read_typed(desk, draft.typed)
    else:
        written = draft.order if draft else desk.plan
        form_state = _filled_from(desk, written) if written is not None else _untouched(desk)
    form_state.is_from_earlier_step = draft is not None and not desk.duel.is_asking_for(draft.step)
    return form_state


def _filled_from(desk: Desk, order: Json) -> OrderFormState:
    try:
        filled = desk.order_to_form(order)
    except Refused:
        filled = order
    return OrderFormState(SpecForm(desk.spec, initial_json=filled), order, desk.appraise(order))


def _untouched(desk: Desk) -> OrderFormState:
    """With the cost and odds of what the form starts on, but no complaint before a first try."""
    starting = desk.spec.nest({each.name: each.initial for each in desk.spec.fields})
    try:
        facts = desk.appraise(desk.order_from_form(starting)).facts
    except Refused:
        facts = ()
    return OrderFormState(SpecForm(desk.spec), appraisal=Appraisal(facts))
