"""Acting on a report, by the means that a storyteller has for each kind of post."""

from django.db import transaction

from arbiter.accounts.models import User
from arbiter.bench.services import hide_prose
from arbiter.sheets.portraits import take_down_portrait
from arbiter.sheets.profiles import take_down_profile
from arbiter.story.models import ReportedPost
from arbiter.story.services.moderating import set_hidden
from arbiter.story.services.reporting import close_report


@transaction.atomic
def take_down(*, reported: ReportedPost, by: User) -> None:
    """Hide the post, unless its author has removed it already, and close the report."""
    if reported.outcome == ReportedPost.Outcome.TAKEN_DOWN:
        return
    if writing := reported.comment or reported.narration:
        set_hidden(writing=writing, by=by, is_hidden=True)
    elif sheet := reported.sheet:
        take_down_profile(sheet=sheet, by=by)
        if sheet.portrait_key:
            take_down_portrait(sheet=sheet, by=by)
    elif seat := reported.seat:
        step = seat.duel.steps.get(number=reported.step)
        hide_prose(step=step, by=by, seats={*step.hidden_prose, seat.name})
    close_report(reported=reported, by=by, outcome=ReportedPost.Outcome.TAKEN_DOWN)
