"""A duel's narration, corrections and talk, out of a chronicle file and into it."""

from typing import Any

from django.db import transaction

from arbiter.duels.models import Duel
from arbiter.story.models import Comment, Correction, Narration
from arbiter.story.selectors.talk import comments_for
from arbiter.visitors import Visitor
from rules.core.codec import Json


def exported_story(duel: Duel, by: Visitor) -> Json:
    """The story's parts of a duel. Whispers come only if the one who exports can read them."""
    return {
        "narration": duel.narrations.select_related("seat").prefetch_related("corrections"),
        "corrections": duel.corrections.filter(narration=None).select_related("seat"),
        "talk": comments_for(by, duel),
    }


@transaction.atomic
def import_story(duel: Duel, part: Json) -> None:
    """Add the story to an imported duel. Its writings have no authors here.

    If the log was cut short, later narration follows its last step, and later corrections are
    left out with the prose that they corrected.
    """
    seats = {seat.name: seat for seat in duel.seats.all()}
    narrations = [
        Narration(
            step=min(each["step"], duel.shown),
            kind=each["kind"],
            seat=seats.get(each["seat"]),
            **_writing(duel, each),
        )
        for each in part["narration"]
    ]
    _create(Narration, narrations)
    of_narration = [
        Correction(step=narration.step, narration=narration, **_writing(duel, each))
        for narration, written in zip(narrations, part["narration"], strict=True)
        for each in written["corrections"]
    ]
    of_prose = [
        Correction(step=each["step"], seat=seats[each["seat"]], **_writing(duel, each))
        for each in part["corrections"]
        if each["seat"] in seats and each["step"] <= duel.shown
    ]
    _create(Correction, [*of_narration, *of_prose])
    comments = [
        Comment(
            name=each["name"],
            role=each["role"],
            whisper_seat=seats.get(each["whisper_seat"]),
            **_writing(duel, each),
        )
        for each in part["talk"]
        if each["whisper_seat"] in (None, *seats)  # with no seat, a whisper would become public
    ]
    _create(Comment, comments)


def _writing(duel: Duel, part: Json) -> Json:
    return {"duel": duel, **{name: part[name] for name in ("text", "created_at", "is_hidden")}}


def _create(model: type[Narration | Correction | Comment], writings: list[Any]) -> None:
    """Save writings with their own times, which creating them replaces with the present."""
    times = [each.created_at for each in writings]
    model.objects.bulk_create(writings, batch_size=200)
    for writing, time in zip(writings, times, strict=True):
        writing.created_at = time
    model.objects.bulk_update(writings, ["created_at"], batch_size=200)
