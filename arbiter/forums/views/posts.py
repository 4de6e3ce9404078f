"""The page that turns a round, a duel or a sheet into a post to copy."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.forums import selectors
from arbiter.forums.posts.document import Document
from arbiter.forums.posts.formats import FORMATS, SMALLEST_LIMIT
from arbiter.forums.posts.html import Preview
from arbiter.forums.views.outside import origin_of
from arbiter.guards import HtmxRequest, permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.sheets.models import Sheet
from arbiter.visitors import visitor_of

USUAL_FORMAT = "bbcode"
COOKIES = {"format": "forum", "limit": "forum_limit"}
REMEMBERED_SECONDS = 365 * 24 * 60 * 60


class ForumForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Your forum"), choices=[(name, each.label) for name, each in FORMATS.items()]
    )
    limit = forms.IntegerField(
        label=_("Longest post"),
        min_value=SMALLEST_LIMIT,
        max_value=10_000_000,
        required=False,
        widget=forms.NumberInput({"placeholder": _("The usual")}),
    )


@permit(Can.WATCH, duel=find_duel)
@require_safe
def step_post(request: HtmxRequest, duel: Duel, number: int) -> HttpResponse:
    report = selectors.find_report(duel, number)
    return offer(request, duel, selectors.post_of_step(duel, report, origin=origin_of(request)))


@permit(Can.WATCH, duel=find_duel)
@require_safe
@limited("replays")
def duel_post(request: HtmxRequest, duel: Duel) -> HttpResponse:
    return offer(request, duel, selectors.post_of_duel(duel, origin=origin_of(request)))


@permit(Can.VISIT, sheet=Sheet)
@require_safe
def sheet_post(request: HtmxRequest, sheet: Sheet) -> HttpResponse:
    post = selectors.post_of_sheet(sheet, visitor=visitor_of(request), origin=origin_of(request))
    return offer(request, sheet, post)


@vary_on_headers("Cookie", "HX-Request")
def offer(request: HtmxRequest, subject: Any, document: Document) -> HttpResponse:
    """The document for the forum that is chosen now, or else the one that was chosen last."""
    is_choosing = "format" in request.GET
    form = ForumForm(request.GET) if is_choosing else _remembered(request)
    is_valid = form.is_valid()
    forum = FORMATS[form.cleaned_data.get("format", USUAL_FORMAT)]
    context = {
        "subject": subject,
        "form": form,
        "posts": forum.posts(document, limit=form.cleaned_data.get("limit")),
        "preview": Preview(forum.writer).page(document),
    }
    template = "forums/post_panel.html" if request.htmx else "forums/post.html"
    response = render(request, template, context)
    if is_choosing and is_valid:
        for field, name in COOKIES.items():
            value = str(form.cleaned_data[field] or "")
            response.set_cookie(name, value, REMEMBERED_SECONDS, samesite="Lax")
    return response


def _remembered(request: HtmxRequest) -> ForumForm:
    form = ForumForm({field: request.COOKIES.get(name) for field, name in COOKIES.items()})
    return form if form.is_valid() else ForumForm({"format": USUAL_FORMAT})
