from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.duels.models import Draft, Step
from arbiter.story.selectors.posts import Post
from arbiter.story.services.writing import announce_story, authorship, clean_text, lock_story
from arbiter.visitors import Visitor
from rules.core.referee import MAX_PROSE_LENGTH
from rules.core.refusals import Refused

MAX_CORRECTIONS = 20  # of one post


@transaction.atomic
def correct(*, post: Post, by: Visitor, text: str) -> None:
    """Give a post a new version, unless it reads so already. The earlier ones are kept."""
    text = clean_text(text, MAX_PROSE_LENGTH)
    if not post.is_by(by):
        raise Refused(_("Only its author can correct a post."))
    if post.is_hidden:
        raise Refused(_("A storyteller has hidden this post, so it cannot be corrected."))
    lock_story(post.duel)
    post = replace(post)  # which reads its corrections again, now under the lock
    if text == post.text.replace("\r\n", "\n"):
        return
    if len(post.corrections) >= MAX_CORRECTIONS:
        message = _("A post can be corrected %(limit)d times at most.")
        raise Refused(message % {"limit": MAX_CORRECTIONS})
    post.duel.corrections.create(text=text, **post.key, **authorship(by, post.duel))
    announce_story(post.duel, post.step)


def carry_corrections_back(step: Step) -> None:
    """After a step's undo: put each corrected post in the draft that its order has become."""
    corrections = step.duel.corrections.filter(step=step.number, narration=None)
    newest = {each.seat_id: each.text for each in corrections if not each.is_hidden}
    for order in step.orders.filter(seat__in=newest).select_related("seat"):
        returned = Draft.objects.of(order.seat).filter(prose=order.content.get("prose"))
        returned.update(prose=newest[order.seat_id])
