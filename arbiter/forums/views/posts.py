"""The page that turns a round, a duel or a sheet into a post to copy."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from arbiter.costly import costly
from arbiter.duels.addresses import find_duel_to_share
from arbiter.duels.models import Duel
from arbiter.forums import selectors
from arbiter.forums.forms import PortionForm, PostForm
from arbiter.forums.portions import Portion, portion_of
from arbiter.forums.posts.document import Document
from arbiter.forums.posts.formats import FORMATS
from arbiter.forums.posts.html import Preview
from arbiter.forums.posts.lengths import Length, Scope
from arbiter.forums.public_address import for_readers, why_no_links
from arbiter.forums.rounds import round_of
from arbiter.forums.views.outside import origin_of
from arbiter.guards import HtmxRequest, permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.sheets.models import Sheet
from arbiter.visitors import visitor_of


@permit(Can.WATCH, duel=find_duel_to_share)
@require_safe
@costly
def step_post(request: HtmxRequest, duel: Duel, number: int) -> HttpResponse:
    form, origin, whole = PostForm(request), origin_of(request), round_of(duel, number)
    length = Length(form.value("length"))
    if whole and form.value("scope") == Scope.ROUND:
        post = selectors.post_of_round(duel, whole, origin=origin, length=length)
    else:
        report = selectors.story_report(duel, number)
        post = selectors.post_of_step(duel, report, origin=origin, length=length)
    return offer(request, duel, post, form, choices=["length", "scope"] if whole else ["length"])


@permit(Can.WATCH, duel=find_duel_to_share)
@require_safe
@limited("replays")
@costly
def duel_post(request: HtmxRequest, duel: Duel) -> HttpResponse:
    form, portion = PostForm(request), portion_of(duel, start=PortionForm(request.GET).start())
    length = Length(form.value("length"))
    post = selectors.post_of_duel(duel, origin=origin_of(request), length=length, portion=portion)
    return offer(request, duel, post, form, choices=["length"], portion=portion)


@permit(Can.VISIT, sheet=Sheet)
@require_safe
def sheet_post(request: HtmxRequest, sheet: Sheet) -> HttpResponse:
    post = selectors.post_of_sheet(sheet, visitor=visitor_of(request), origin=origin_of(request))
    return offer(request, sheet, post)


@vary_on_headers("Cookie", "HX-Request")
def offer(
    request: HtmxRequest,
    subject: Any,
    document: Document,
    form: PostForm | None = None,
    *,
    choices: Sequence[str] = (),
    portion: Portion | None = None,
) -> HttpResponse:
    """The document for the reader's forum. `choices` names the fields that shaped the document."""
    form = form or PostForm(request)
    forum = FORMATS[form.value("format")]
    document = for_readers(document, origin_of(request))
    context = {
        "portion": portion,
        "why_no_links": why_no_links(origin_of(request)),
        "subject": subject,
        "forum": forum,
        "fields": [form[name] for name in ("format", "limit", *choices)],
        "posts": forum.posts(document, limit=form.value("limit")),
        "preview": Preview(forum.writer).page(document),
    }
    template = "forums/post_panel.html" if request.htmx else "forums/post.html"
    response = render(request, template, context)
    form.remember(response)
    return response
