"""A duel's story: its steps with their prose as corrected, and the narration that follows each."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from functools import reduce
from operator import or_

from django.db.models import Max, Q
from django.utils.translation import gettext as _
from msgspec.structs import replace

from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.steps import VisibleStep, visible_steps
from arbiter.story.models import Correction, Narration
from rules.core.events import Event


@dataclass(frozen=True, slots=True)
class VisibleNarration:
    """A narration as its readers get it: corrected, or with a notice in place of hidden words."""

    id: int
    step: int
    kind: str
    seat: str  # the character's name, or "" for a scene and for the storyteller
    text: str
    at: datetime
    edited_at: datetime | None
    is_hidden: bool
    is_undone: bool = False  # it tells of something that an undo took back

    @property
    def label(self) -> str:
        label = str(Narration.Kind(self.kind).label)
        return _("%(step)s (undone)") % {"step": label} if self.is_undone else label

    @property
    def speaker(self) -> str:
        return self.seat or (self.label if self.kind == "scene" else _("The storyteller"))


@dataclass(frozen=True)
class StoryStep(VisibleStep):
    """A step as the story tells it. Corrected prose has `edited_at` among its `numbers`."""

    narration: Sequence[VisibleNarration] = ()


def story_steps(
    duel: Duel, seat: Seat | None = None, *, first: int = 0, last: int | None = None
) -> list[StoryStep]:
    """The shown steps from `first` to `last` with their story, oldest first, in three queries."""
    return with_story(duel, visible_steps(duel, seat, first=first, last=last))


def with_story(duel: Duel, steps: Iterable[VisibleStep]) -> list[StoryStep]:
    """Add the story to steps of one duel, in two queries."""
    return [step for _duel, step in with_stories([(duel, step) for step in steps])]


def with_stories(steps: Sequence[tuple[Duel, VisibleStep]]) -> list[tuple[Duel, StoryStep]]:
    """Add the story to steps of any duels, in two queries."""
    told: dict[int, list[int]] = defaultdict(list)
    written: dict[int, list[int]] = defaultdict(list)
    for duel, step in steps:
        if not duel.lacks("narrations"):
            told[duel.pk].append(step.number)
        if not duel.lacks("corrections"):
            written[duel.pk] += [step.number, *(each.step for each in step.revealed)]
    corrections = _NewestCorrections(_newest_corrections(_spanning(written)) if written else [])
    narration = defaultdict(list)
    for each in Narration.objects.filter(_spanning(told)).select_related("seat") if told else ():
        narration[each.duel_id, each.step].append(corrections.applied_to_narration(each))
    return [
        (duel, corrections.applied_to_step(duel, step, narration[duel.pk, step.number]))
        for duel, step in steps
    ]


def opening_of(duel: Duel) -> list[VisibleNarration]:
    """The scene and the entrances, which a challenge has before its first step."""
    return visible_narration(duel.narrations.filter(step=0).select_related("seat"))


def visible_narration(narrations: Iterable[Narration]) -> list[VisibleNarration]:
    """Stored narrations as their readers get them, in one more query."""
    if not (narrations := list(narrations)):
        return []
    corrections = _NewestCorrections(_newest_corrections(Q(narration__in=narrations)))
    return [corrections.applied_to_narration(each) for each in narrations]


def _spanning(numbers: dict[int, list[int]]) -> Q:
    spans = (Q(duel=pk, step__range=(min(each), max(each))) for pk, each in numbers.items())
    return reduce(or_, spans)


def _newest_corrections(which: Q) -> list[Correction]:
    posts = Correction.objects.filter(which, is_hidden=False).values("step", "seat", "narration")
    newest = posts.order_by().annotate(newest=Max("pk")).values("newest")
    return list(Correction.objects.filter(pk__in=newest).select_related("seat"))


class _NewestCorrections:
    """The version that readers get of each corrected post."""

    def __init__(self, found: Sequence[Correction]) -> None:
        self._of_narration = {each.narration_id: each for each in found}
        self._of_prose = {(c.duel_id, c.step, c.seat.name): c for c in found if c.seat}

    def applied_to_narration(self, narration: Narration) -> VisibleNarration:
        correction = None if narration.is_hidden else self._of_narration.get(narration.pk)
        return VisibleNarration(
            id=narration.pk,
            step=narration.step,
            kind=narration.kind,
            seat=narration.seat.name if narration.seat else "",
            text=(correction or narration).visible_text,
            at=narration.created_at,
            edited_at=correction.created_at if correction else None,
            is_hidden=narration.is_hidden,
        )

    def applied_to_step(
        self, duel: Duel, step: VisibleStep, narration: list[VisibleNarration]
    ) -> StoryStep:
        def corrected(event: Event, number: int) -> Event:
            correction = self._of_prose.get((duel.pk, number, event.seat))
            if event.kind != "prose" or correction is None:  # hidden prose is of another kind
                return event
            numbers = {**event.numbers, "edited_at": correction.created_at.isoformat()}
            return replace(event, text=correction.text, numbers=numbers)

        parts = {field.name: getattr(step, field.name) for field in fields(step)}
        parts["events"] = [corrected(event, step.number) for event in step.events]
        parts["revealed"] = [replace(r, event=corrected(r.event, r.step)) for r in step.revealed]
        parts["narration"] = [dataclasses.replace(n, is_undone=step.is_rewound) for n in narration]
        return StoryStep(**parts)
