"""Taking words away: a storyteller hides them, and their author removes them."""

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.story.models import Comment, Correction, Narration, Sequence
from arbiter.story.services.writing import announce_comment, announce_story, lock_story
from arbiter.visitors import Visitor
from rules.core.refusals import Refused


@transaction.atomic
def set_hidden(*, writing: Narration | Correction | Comment, by: User, is_hidden: bool) -> None:
    """Hide a writing from every reader, or show it again. The caller checks who may."""
    duel = writing.duel
    lock_story(duel)
    unchanged = type(writing).objects.filter(pk=writing.pk, is_hidden=not is_hidden)
    if not unchanged.update(is_hidden=is_hidden):
        return
    writing.is_hidden = is_hidden
    if isinstance(writing, Comment):
        announce_comment(writing)
        if writing.whisper_seat_id:  # a storyteller who fights in the duel reads the audit log too
            return
    else:
        announce_story(duel, writing.step)
    text = _("%(duel)s: Hid %(what)s.") if is_hidden else _("%(duel)s: Showed %(what)s again.")
    record_audit_entry(chronicle=duel.chronicle, by=by, text=text % {"duel": duel, "what": writing})


@transaction.atomic
def remove(*, writing: Narration | Comment, by: Visitor) -> None:
    """Delete one's own narration, with its corrections, or one's own comment."""
    if not writing.is_by(by):
        raise Refused(_("Only its author can remove it."))
    if writing.is_hidden:
        raise Refused(_("A storyteller has hidden it, so it stays as it is."))
    lock_story(writing.duel)
    if isinstance(writing, Comment):
        announce_comment(writing, is_removed=True)
    else:
        announce_story(writing.duel, writing.step)
    type(writing).objects.filter(pk=writing.pk).delete()


@transaction.atomic
def remove_all_talk(*, user: User) -> None:
    """Delete a user's comments and the whispers to them. Open pages find that they are behind."""
    theirs = Comment.objects.filter(Q(author=user) | Q(whisper_player=user))
    Sequence.objects.filter(duel__in=theirs.values("duel")).update(number=F("number") + 1)
    theirs.delete()
