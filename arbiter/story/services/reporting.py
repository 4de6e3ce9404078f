"""Reporting a post to its chronicle's storytellers and to the site's operators."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import STORYTELLING_ROLES
from arbiter.notices.models import Kind
from arbiter.notices.services import notify, retract
from arbiter.sheets.models import Sheet
from arbiter.story.models import Comment, ReportedPost
from arbiter.story.selectors.posts import Post
from rules.core.refusals import Refused

MAX_OPEN_REPORTS = 20  # by one user


@transaction.atomic
def report(*, post: Post | Comment | Sheet, by: User, reason: str) -> ReportedPost:
    """Report what the user can read. While the report is open, a repeat changes its reason."""
    place, copy = _describe(post)
    waiting = by.reports.filter(outcome=ReportedPost.Outcome.OPEN)
    if earlier := waiting.filter(**place).first():
        earlier.reason = reason
        earlier.save(update_fields=["reason"])
        return earlier
    if waiting.count() >= MAX_OPEN_REPORTS:
        raise Refused(_("Many of your reports still wait to be read. Try again once they are."))
    made = by.reports.create(reason=reason, **place, **copy)
    storytellers = made.chronicle.memberships.filter(role__in=STORYTELLING_ROLES).values("user")
    users = User.objects.filter(Q(pk__in=storytellers) | Q(is_superuser=True), is_active=True)
    readers = [user for user in users if ReportedPost.objects.open_to(user).contains(made)]
    text = _("A post in %(name)s has been reported.") % {"name": made.chronicle}
    notify(readers, Kind.STORYTELLER, f"report {made.pk} made", text, made.panel_url)
    return made


@transaction.atomic
def close_report(*, reported: ReportedPost, by: User, outcome: ReportedPost.Outcome) -> None:
    """Record the outcome and tell the reporter. An operator can overrule a dismissal."""
    row = ReportedPost.objects.filter(pk=reported.pk)
    changeable = row.exclude(outcome__in=[outcome, ReportedPost.Outcome.TAKEN_DOWN])
    if not changeable.update(outcome=outcome, closed_by=by, closed_at=timezone.now()):
        return
    if outcome == ReportedPost.Outcome.TAKEN_DOWN:
        text = _("Thank you for your report. The post has been taken down.")
    else:
        text = _("Your report has been read. The post stays.")
    retract(f"report {reported.pk} ")
    notify([reported.reporter_id], Kind.APPROVAL, f"report {reported.pk} {outcome}", text, "/")


def _describe(post: Post | Comment | Sheet) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields of a report that say where the post is, and those that copy it."""
    kinds = ReportedPost.Kind
    if isinstance(post, Sheet):
        words = "\n\n".join([post.name, post.appearance, post.history, post.portrait_credit])
        place = {"chronicle": post.chronicle, "kind": kinds.PROFILE, "sheet": post}
        return place, {"author": post.owner, "words": words}
    place = {"chronicle": post.duel.chronicle, "duel": post.duel}
    if isinstance(post, Comment):
        place |= {"kind": kinds.WHISPER if post.whisper_seat_id else kinds.TALK, "comment": post}
        return place, {"author": post.author, "words": post.visible_text}
    if post.narration:
        place |= {"kind": kinds.NARRATION, "narration": post.narration}
        return place, {"author": post.narration.author, "words": post.text}
    assert post.seat is not None
    order = post.seat.orders.filter(played_in__number=post.step).first()
    author = order.sealed_by if order and order.sealed_by else post.seat.player
    where = {**place, "kind": kinds.PROSE, "seat": post.seat, "step": post.step}
    return where, {"author": author, "words": post.text}
