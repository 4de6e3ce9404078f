"""The page that hands out live cards, the widget and the feed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arbiter.duels.addresses import find_duel_to_share
from arbiter.duels.models import Duel
from arbiter.forums import selectors
from arbiter.forums.boards import tags_for
from arbiter.forums.cards.card import Card
from arbiter.forums.models import Destination
from arbiter.forums.public_address import may_link_to
from arbiter.forums.shareables import Shareable, shareable_of
from arbiter.forums.views.outside import origin_of
from arbiter.guards import permit
from arbiter.permissions import Can, may
from arbiter.visitors import visitor_of


@permit(Can.WATCH, duel=find_duel_to_share)
@require_safe
def share_duel(request: HttpRequest, duel: Duel) -> HttpResponse:
    context: dict[str, object] = {"subject": duel, "duel": duel}
    if duel.has_begun:
        post = reverse("forums:duel_post", args=[duel.address])
        context |= {"post": post, "post_label": _("Copy the whole duel")}
    if selectors.is_shareable(duel):
        shareable = shareable_of(duel, origin_of(request))
        context |= offers(shareable, selectors.card_of_duel(duel)) | {"feed": shareable.url("feed")}
        context |= _one_step(request, duel, shareable)
    with_threads = duel.chronicle.destinations.exclude(kind=Destination.Kind.WEBHOOK)
    if may(visitor_of(request), Can.RUN, duel.chronicle) and with_threads.exists():
        context["new_thread"] = reverse("admin:forums_thread_add", query={"duel": duel.pk})
    return render(request, "forums/share.html", context)


def _one_step(request: HttpRequest, duel: Duel, shareable: Shareable) -> dict[str, object]:
    """The steps that a tag can open at, and the tags of the one that is chosen."""
    shown = duel.steps.filter(number__lte=duel.shown).values_list("number", "title")
    steps = {str(number): title for number, title in shown}
    if (chosen := request.GET.get("step")) not in steps:
        return {"steps": steps}
    tags = tags_for(f"{shareable.code}_{chosen}", shareable.origin)
    return {"steps": steps, "chosen_step": chosen, "tags": tags}


def offers(shareable: Shareable, card: Card) -> dict[str, object]:
    shapes = {"card": _("A live card for an opening post"), "banner": _("A banner for a signature")}
    pictures = [
        {
            "shape": shape,
            "title": title,
            "url": shareable.url(shape),
            "code": shareable.code_for(shape),
        }
        for shape, title in shapes.items()
    ]
    return {
        "shareable": shareable,
        "pictures": pictures,
        "alt": card.alt,
        "tags": tags_for(shareable.code, shareable.origin),
        "is_local": not may_link_to(shareable.origin),
    }
