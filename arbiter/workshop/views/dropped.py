"""An author's proposals that were turned down or taken back."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from arbiter.chronicles.models import Chronicle, Definition
from arbiter.guards import permit
from arbiter.permissions import Can, may
from arbiter.visitors import user_of, visitor_of
from arbiter.workshop.models import DroppedProposal
from arbiter.workshop.selectors import named, workshop_of
from rules.core.codec import Json


@require_POST
@permit(Can.PLAY_OR_RUN, chronicle=Chronicle)
def discard(request: HttpRequest, chronicle: Chronicle, system: str) -> HttpResponse:
    workshop_of(system)
    _numbered(_own(request, chronicle, system), request.POST.get("proposal", "")).delete()
    return redirect("workshop:game", chronicle.pk, system)


def dropped_with_addresses(
    request: HttpRequest, chronicle: Chronicle, system: str
) -> list[tuple[DroppedProposal, str]]:
    """The visitor's dropped proposals, each with the address at which to try it again."""

    def address(proposal: DroppedProposal) -> str:
        standing = named(chronicle, system, proposal.content)
        if standing and may(visitor_of(request), Can.EDIT_DEFINITION, standing):
            return reverse("workshop:edit", args=[standing.pk])
        return reverse("workshop:new", args=[chronicle.pk, system, proposal.kind])

    return [(each, address(each)) for each in _own(request, chronicle, system)]


def dropped_content(request: HttpRequest, definition: Definition) -> Json | None:
    """What the form starts from, if its address says `?again=`."""
    own = _own(request, definition.chronicle, definition.system).filter(kind=definition.kind)
    proposal = _numbered(own, request.GET.get("again", "")).first()
    return proposal.content if proposal else None


def _own(request: HttpRequest, chronicle: Chronicle, system: str) -> QuerySet[DroppedProposal]:
    return user_of(request).dropped_proposals.filter(chronicle=chronicle, system=system)


def _numbered(proposals: QuerySet[DroppedProposal], number: str) -> QuerySet[DroppedProposal]:
    return (
        proposals.filter(pk=int(number))
        if number.isdecimal() and len(number) < 19
        else proposals.none()
    )
