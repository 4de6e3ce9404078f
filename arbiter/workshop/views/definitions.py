"""Listing, writing and approving definitions."""

import json

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from arbiter.chronicles.models import Chronicle, Definition
from arbiter.guards import permit
from arbiter.keys import hash_of
from arbiter.limits import limited
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.specforms import SpecForm
from arbiter.visitors import user_of, visitor_of
from arbiter.workshop import services
from arbiter.workshop.models import MAX_REMARK_LENGTH
from arbiter.workshop.selectors import (
    changes_proposed,
    others_than,
    sample_play_of,
    sheets_stranded,
    stock_displaced,
    workshop_of,
)
from arbiter.workshop.views.dropped import dropped_content, dropped_with_addresses
from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.registry import systems


@require_safe
@permit(Can.PLAY_OR_RUN, chronicle=Chronicle)
def index(request: HttpRequest, chronicle: Chronicle, system: str = "") -> HttpResponse:
    games = [game for game in systems().values() if game.workshop]
    system = system or next((game.id for game in games), "")
    workshop, visitor = workshop_of(system), visitor_of(request)
    labels = {kind.value: kind.label for kind in workshop.kinds}
    own = chronicle.definitions.filter(system=system).select_related("author").order_by("name")
    stock = workshop.stock()
    context = {
        "chronicle": chronicle,
        "games": games,
        "dropped": dropped_with_addresses(request, chronicle, system),
        "game": systems()[system],
        "own": [(row, labels.get(row.kind), may(visitor, Can.EDIT_DEFINITION, row)) for row in own],
        "kinds": [(k, [s["name"] for s in stock if s["kind"] == k.value]) for k in workshop.kinds],
    }
    return render(request, "workshop/index.html", context)


@require_http_methods(["GET", "POST"])
@permit(Can.PLAY_OR_RUN, chronicle=Chronicle)
@limited("writes", only_posts=True)
def new(request: HttpRequest, chronicle: Chronicle, system: str, kind: str) -> HttpResponse:
    workshop = workshop_of(system)
    if kind not in (each.value for each in workshop.kinds):
        raise Http404
    wanted = (kind, request.GET.get("from"))
    start = next(
        (each for each in workshop.stock() if (each["kind"], each["name"]) == wanted), None
    )
    return _work_on(request, Definition(chronicle=chronicle, system=system, kind=kind), start)


@require_http_methods(["GET", "POST"])
@permit(Can.EDIT_DEFINITION, definition=Definition)
@limited("writes", only_posts=True)
def edit(request: HttpRequest, definition: Definition) -> HttpResponse:
    return _work_on(request, definition, definition.proposed or definition.approved)


@require_safe
@permit(Can.EDIT_DEFINITION, definition=Definition)
def review(request: HttpRequest, definition: Definition) -> HttpResponse:
    content = definition.proposed or definition.approved or {}
    dropped, added = changes_proposed(definition)
    context = {"definition": definition, "trial": sample_play_of(definition, content)}
    context |= {"dropped": dropped, "added": added, "read": _signature(content)}
    context["used_by"] = sheets_stranded(definition, None, user=user_of(request))
    if definition.proposed:
        context["stranded"] = sheets_stranded(definition, content, user=user_of(request))
        context["displaced"] = stock_displaced(definition, content)
    return render(request, "workshop/review.html", context)


@require_POST
@permit(Can.RUN, definition=Definition)
def decide(request: HttpRequest, definition: Definition) -> HttpResponse:
    with refusals_as_messages(request):
        if "delete" in request.POST:
            services.delete_definition(definition=definition, by=user_of(request))
        elif request.POST.get("approve") == _signature(definition.proposed):
            services.approve_definition(definition=definition, by=user_of(request))
        else:
            raise Refused(_("The proposal has changed. Read it again."))
    return _to_index(definition)


@require_POST
@permit(Can.EDIT_DEFINITION, definition=Definition)
def drop(request: HttpRequest, definition: Definition) -> HttpResponse:
    remark = request.POST.get("remark", "").replace("\r\n", "\n").strip()
    if len(remark) > MAX_REMARK_LENGTH:  # which the page's own box does not allow
        raise BadRequest
    services.drop_proposal(definition=definition, by=user_of(request), remark=remark)
    return _to_index(definition)


def _work_on(request: HttpRequest, definition: Definition, start: Json | None) -> HttpResponse:
    """The page for writing a definition: its form, then its sample.

    It is saved only when it is sent back exactly as it was tried.
    """
    workshop = workshop_of(definition.system)
    start = dropped_content(request, definition) or start
    spec = workshop.form(definition.kind, others_than(definition))
    form = SpecForm(
        spec, request.POST or None, initial_json=workshop.to_form(start) if start else None
    )
    kind = next(each for each in workshop.kinds if each.value == definition.kind)
    context: Json = {"definition": definition, "kind": kind, "form": form}
    if form.is_valid():
        with refusals_on(form):
            content = services.read_definition(
                definition, workshop.from_form(kind.value, form.filled)
            )
            if request.POST.get("tried") == _signature(content):
                services.save_definition(
                    definition=definition, content=content, by=user_of(request)
                )
                _announce(request, definition)
                return _to_index(definition)
            context |= {"trial": sample_play_of(definition, content), "tried": _signature(content)}
            context["stranded"] = sheets_stranded(definition, content, user=user_of(request))
            context["displaced"] = stock_displaced(definition, content)
    return render(request, "workshop/edit.html", context)


def _announce(request: HttpRequest, definition: Definition) -> None:
    if definition.proposed:
        done = _("“%(name)s” waits for a storyteller's approval.")
    else:
        done = _("“%(name)s” is saved. It holds in duels that start from now on.")
    messages.success(request, done % {"name": definition.name})


def _signature(content: Json | None) -> str:
    return hash_of(json.dumps(content, sort_keys=True))


def _to_index(definition: Definition) -> HttpResponse:
    return redirect("workshop:game", definition.chronicle_id, definition.system)
