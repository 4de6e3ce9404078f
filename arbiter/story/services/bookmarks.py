"""Keeping a user's place in a duel."""

from django.db.models import Q

from arbiter.accounts.models import User
from arbiter.duels.models import Duel
from arbiter.story.selectors.bookmarks import Place


def move_bookmark(*, user: User, duel: Duel, to: Place) -> None:
    """Move it forward, never back: a tab left open on another device knows less."""
    if to.step > duel.shown:
        return
    behind = Q(step__lt=to.step) | Q(step=to.step, piece__lt=to.piece)
    if not user.bookmarks.filter(behind, duel=duel).update(**to._asdict()):
        user.bookmarks.get_or_create(duel=duel, defaults=to._asdict())
