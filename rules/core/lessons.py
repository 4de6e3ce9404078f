"""A guided first duel, as data: a lesson for each of its first steps."""

from typing import Any

from msgspec.structs import replace

from rules.core.codec import Json, Value
from rules.core.forms import Field, Form, is_blank
from rules.core.setup import Entrant


class Lesson(Value, frozen=True):
    title: str
    words: tuple[str, ...]  # paragraphs
    task: str
    answer: dict[str, Any]  # an order that does the task
    tutors_order: dict[str, Any]
    # The form's fields to show, each with the choices to offer, if not all. None: the whole form.
    fields: dict[str, tuple[str, ...]] | None = None

    def narrowed(self, form: Form) -> Form:
        """The order form without what has not been taught yet."""
        taught = self.fields
        if taught is None:
            return form
        sections = (
            replace(
                section,
                fields=tuple(_offer(f, taught[f.name]) for f in section.fields if f.name in taught),
            )
            for section in form.sections
        )
        return Form(tuple(section for section in sections if section.fields))

    def is_done_by(self, order: Json) -> bool:
        """Whether an order passes the lesson: it fills in all that `answer` does, in any words."""
        return _covers(order, self.answer)


class Tutorial(Value, frozen=True):
    """A guided duel, in which a newcomer plays `pupil` against `tutor`.

    Each lesson asks the pupil for one order. After the last, the duel is fought out.
    """

    pupil: Entrant
    tutor: Entrant
    lessons: tuple[Lesson, ...]
    parting_words: str

    def lesson_after(self, steps: int) -> Lesson | None:
        return self.lessons[steps] if steps < len(self.lessons) else None


def _offer(field: Field, values: tuple[str, ...]) -> Field:
    return replace(
        field, choices=tuple(c for c in field.choices if not values or c.value in values)
    )


def _covers(given: Any, wanted: Any) -> bool:
    if not isinstance(wanted, dict):
        return not is_blank(given)
    return isinstance(given, dict) and all(_covers(given.get(k), v) for k, v in wanted.items())
