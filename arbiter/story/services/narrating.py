"""Adding to a duel's story between its steps."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.duels.models import Duel, Seat, Step
from arbiter.duels.services import challenges, ruling
from arbiter.story import signals
from arbiter.story.models import Narration
from arbiter.story.selectors.voices import kind_of_narration, voice_of
from arbiter.story.services.notifying import notify_of_narration
from arbiter.story.services.writing import announce_story, authorship, clean_text, lock_story
from arbiter.visitors import Visitor
from rules.core.referee import MAX_PROSE_LENGTH
from rules.core.refusals import Refused

MAX_NARRATIONS_PER_STEP = 10  # in each voice


@transaction.atomic
def narrate(
    *, duel: Duel, by: Visitor, text: str, step: int | None = None, kind: str = ""
) -> Narration:
    """Add a narration after a shown step, or after the last. Sent twice, it is posted once.

    Without a `kind`, it takes the one that its place in the duel suggests.
    """
    text = clean_text(text, MAX_PROSE_LENGTH)
    step = duel.shown if step is None else step
    if step > duel.shown:
        raise Refused(_("There is no such step."), field="step")
    lock_story(duel)
    author = authorship(by, duel)
    if repeated := duel.narrations.filter(step=step, text=text, **author).first():
        return repeated
    kind = kind or kind_of_narration(by, duel, step)
    if not kind:
        raise Refused(_("You have no part in the story just now."))
    seat = None if kind == Narration.Kind.SCENE else voice_of(by, duel)
    if duel.narrations.filter(step=step, seat=seat).count() >= MAX_NARRATIONS_PER_STEP:
        message = _("You have posted %(limit)d times here. Add to one of those posts instead.")
        raise Refused(message % {"limit": MAX_NARRATIONS_PER_STEP})
    narration = duel.narrations.create(step=step, kind=kind, seat=seat, text=text, **author)
    announce_story(duel, step, narration)
    notify_of_narration(narration)
    signals.narrated.send(Duel, duel=duel, narration=narration)
    return narration


@transaction.atomic
def issue_challenge(*, challenger: User, scene: str = "", **terms: Any) -> Duel:
    """Issue a challenge on the terms of `challenges.issue_challenge`, and set its scene."""
    duel = challenges.issue_challenge(challenger=challenger, **terms)
    if scene.strip():
        narrate(duel=duel, by=Visitor(challenger), text=scene, kind=Narration.Kind.SCENE)
    return duel


@transaction.atomic
def concede(*, seat: Seat, by: Visitor, text: str = "") -> Step:
    """Concede, with the character's own words if there are any. The proof holds only the fact."""
    step = ruling.concede(seat=seat)
    if text.strip():
        narrate(duel=step.duel, by=by, text=text, step=step.number, kind=Narration.Kind.CONCESSION)
    return step
