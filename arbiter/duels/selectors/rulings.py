"""The rulings in a duel's log, and what an undo takes back.

An undo returns to the moment before the step that it `undoes`. So it takes back every entry from
that one up to itself, except remarks and other undos, which stay as they were said.
"""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.text import Truncator

from arbiter.duels.models import Duel, Step
from rules.core import rulings
from rules.core.codec import load
from rules.core.events import Event, Part

MAX_SUMMARY_LENGTH = 400


def with_rewound(steps: QuerySet[Step], *, up_to: int | OuterRef) -> QuerySet[Step]:
    """The steps, each with `is_rewound`: whether an undo up to that number went back past it."""
    undos = Step.objects.filter(
        duel=OuterRef("duel"),
        number__gt=OuterRef("number"),
        number__lte=up_to,
        undoes__number__lte=OuterRef("number"),
    )
    return steps.annotate(is_rewound=Exists(undos))  # type: ignore[no-redef]  # over its default


def standing_steps(duel: Duel, *, up_to: int | None = None) -> list[Step]:
    """The orders and rulings that the position rests on, oldest first. Held ones count."""
    up_to = duel.latest if up_to is None else up_to
    steps = duel.steps.filter(number__range=(1, up_to))
    steps = steps.only("duel", "number", "kind", "title", "ruling")
    return [s for s in with_rewound(steps, up_to=up_to) if s.can_be_undone and not s.is_rewound]


def undone_by(duel: Duel, ruling: rulings.Ruling) -> list[Step]:
    """What a ruling would take back if it were made now, oldest first."""
    if not isinstance(ruling, rulings.Undo):
        return []
    standing = standing_steps(duel)
    return standing[ruling.first_undone([step.ruling is not None for step in standing]) :]


def words_of(step: Step) -> str:
    """A ruling and what it did, in a few public sentences."""
    told = load(step.events, list[Event])
    events = [each for each in told if each.kind != "undone" and each.part is not Part.PROSE]
    return Truncator(" ".join(event.text for event in events)).chars(MAX_SUMMARY_LENGTH)
