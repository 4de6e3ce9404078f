"""How much of a long duel one request may tell. Steps are weighed without being loaded."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce, Length
from django.http import Http404

from arbiter.duels.models import Duel, Step
from arbiter.duels.selectors.rulings import with_rewound
from arbiter.duels.selectors.steps import visible_step
from arbiter.story.models import Narration
from arbiter.story.selectors.story import StoryStep, with_stories

MAX_CHARACTERS = 300_000  # of stored public text; a step that is larger is told by itself
MAX_STEPS = 200
MAX_ENTRIES = 30
MAX_STEP = 1_000_000  # the highest number that may be asked for


@dataclass(frozen=True, slots=True)
class Portion:
    """A run of a duel's steps. `next` is the step after it, if there is one."""

    first: int
    last: int
    first_title: str
    last_title: str
    next: int | None

    @property
    def is_whole(self) -> bool:
        return self.first == 0 and self.next is None


def portion_of(duel: Duel, *, start: int) -> Portion:
    steps = duel.steps.filter(number__range=(start, duel.shown))
    if not (weighed := list(steps.values_list("number", "title", _weight())[:MAX_STEPS])):
        raise Http404
    last, last_title, _ = weighed[_count_that_fit([each[2] for each in weighed]) - 1]
    return Portion(start, last, weighed[0][1], last_title, last + 1 if last < duel.shown else None)


def newest_entries(steps: QuerySet[Step]) -> list[tuple[Step, StoryStep | None]]:
    """The newest of these steps that are shown, with the stories of as many as fit."""
    shown = steps.filter(number__lte=F("duel__shown")).order_by("-pk")
    newest = Step.objects.filter(pk__in=list(shown.values_list("pk", flat=True)[:MAX_ENTRIES]))
    newest = with_rewound(newest, up_to=OuterRef("duel__shown")).order_by("-pk")
    newest = newest.defer("position", "secrets").prefetch_related(
        "duel__chronicle", "duel__seats__sheet"
    )
    count = _count_that_fit(list(newest.values_list(_weight(), flat=True)))
    told = list(newest[:count])
    stories = with_stories([(step.duel, visible_step(step)) for step in told])
    return [
        *((step, story) for step, (_, story) in zip(told, stories, strict=True)),
        *((step, None) for step in newest.defer("events", "revealed", "board")[count:]),
    ]


def _count_that_fit(weights: list[int]) -> int:
    return max(1, sum(total <= MAX_CHARACTERS for total in accumulate(weights)))


def _weight() -> Any:
    narration = Narration.objects.filter(duel=OuterRef("duel"), step=OuterRef("number"))
    narrated = narration.order_by().values("step").annotate(n=Sum(Length("text"))).values("n")
    return Length("events") + Length("revealed") + Length("board") + Coalesce(Subquery(narrated), 0)
