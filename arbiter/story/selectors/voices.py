"""In whose voice a visitor narrates, and what their narration would be."""

from django.utils.translation import gettext_lazy as _

from arbiter.duels.models import Duel, Seat
from arbiter.permissions import Can, may
from arbiter.story.models import Narration
from arbiter.visitors import Visitor

INVITATIONS: dict[str, object] = {
    Narration.Kind.SCENE: _("Set the scene"),
    Narration.Kind.ENTRANCE: _("Write your entrance"),
    Narration.Kind.AFTERMATH: _("Write the aftermath"),
    Narration.Kind.EPILOGUE: _("Write an epilogue"),
}


def voice_of(visitor: Visitor, duel: Duel) -> Seat | None:
    """The visitor's character, or None for the storyteller's voice. A seat outranks a role."""
    return None if may(visitor, Can.RULE, duel) else visitor.seat_in(duel)


def kind_of_narration(visitor: Visitor, duel: Duel, step: int) -> str:
    """What the visitor would be writing after this step, or "" if they cannot narrate there."""
    if not may(visitor, Can.NARRATE, duel):
        return ""
    seat = voice_of(visitor, duel)
    if seat is None and duel.has_begun and not may(visitor, Can.RULE, duel):
        return ""  # a challenger who only brought the others together
    if step == duel.shown and duel.status in (Duel.Status.OVER, Duel.Status.CALLED_OFF):
        return Narration.Kind.EPILOGUE if duel.has_begun else ""
    if step > 0:
        return Narration.Kind.AFTERMATH
    if seat is None or _has_scene_to_set(visitor, duel):
        return Narration.Kind.SCENE
    return Narration.Kind.ENTRANCE if seat.name else ""  # a seat is named once it has accepted


def invitation_to_narrate(visitor: Visitor, duel: Duel, step: int) -> str:
    """The words on the button that leads to narrating, or "" if there is to be none."""
    return str(INVITATIONS.get(kind_of_narration(visitor, duel, step), ""))


def _has_scene_to_set(visitor: Visitor, duel: Duel) -> bool:
    is_challenger = visitor.user is not None and visitor.user.pk == duel.challenger_id
    if duel.has_begun or not is_challenger:
        return False
    return not duel.narrations.filter(kind=Narration.Kind.SCENE).exists()
