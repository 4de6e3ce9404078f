"""The form with which a reader reports a post."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.guards import permit
from arbiter.permissions import Can
from arbiter.refusals import refusals_on
from arbiter.sheets.models import Sheet
from arbiter.story.addresses import find_comment, find_post
from arbiter.story.models import Comment, ReportedPost
from arbiter.story.selectors.posts import Post
from arbiter.story.services import reporting
from arbiter.story.views.limits import check_rate, render_form
from arbiter.visitors import user_of, visitor_of


class ReportForm(forms.ModelForm[ReportedPost]):
    class Meta:
        model = ReportedPost
        fields = ["reason"]
        widgets = {"reason": forms.Textarea({"rows": 4})}


@require_http_methods(["GET", "POST"])
@permit(Can.WATCH_SIGNED_IN, duel=find_duel)
def report_post(request: HttpRequest, duel: Duel, **named: int) -> HttpResponse:
    if "comment" in named:
        return _report(request, find_comment(visitor_of(request), duel, named["comment"]))
    return _report(request, find_post(duel, **named))


@require_http_methods(["GET", "POST"])
@permit(Can.VISIT_SIGNED_IN, sheet=Sheet)
def report_profile(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    return _report(request, sheet)


def _report(request: HttpRequest, post: Post | Comment | Sheet) -> HttpResponse:
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            check_rate(request, "approaches")
            reporting.report(post=post, by=user_of(request), **form.cleaned_data)
            messages.success(request, _("It is reported. You will be told what comes of it."))
            return redirect(post)
    return render_form(request, "story/report.html", {"form": form, "post": post}, form)
