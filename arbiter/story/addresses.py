"""Finding a writing by what its URL names, and the place on the duel's page where it is read."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from arbiter.duels.models import Duel
from arbiter.story.models import Comment
from arbiter.story.selectors.posts import Post, narration_post, prose_post
from arbiter.story.selectors.talk import comments_for
from arbiter.visitors import Visitor


def find_post(duel: Duel, *, narration: int | None = None, step: int = 0, seat: int = 0) -> Post:
    if narration is not None:
        return narration_post(get_object_or_404(duel.narrations, pk=narration))
    writer = next((each for each in duel.seats.all() if each.pk == seat), None)
    if writer is None or (post := prose_post(duel, step, writer)) is None:
        raise Http404
    return post


def find_comment(visitor: Visitor, duel: Duel, comment: int) -> Comment:
    """A comment that the visitor may read, or a 404, even for someone else's whisper."""
    return get_object_or_404(comments_for(visitor, duel), pk=comment)


def place_in_story(duel: Duel, step: int, narration: int | None = None) -> str:
    anchor = f"narration-{narration}" if narration else f"step-{step}"
    page = "" if step == duel.shown else f"?from={step}"
    return f"{duel.get_absolute_url()}{page}#{anchor}"


def place_of_talk(duel: Duel) -> str:
    return f"{duel.get_absolute_url()}#talk"
