"""The page that hands out live cards, the widget and the feed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arbiter.duels.addresses import find_duel_to_share
from arbiter.duels.models import Duel
from arbiter.forums import selectors
from arbiter.forums.cards.card import Card
from arbiter.forums.shareables import Shareable, shareable_of
from arbiter.forums.views.outside import origin_of
from arbiter.guards import permit
from arbiter.permissions import Can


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
    return render(request, "forums/share.html", context)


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
    return {"shareable": shareable, "pictures": pictures, "alt": card.alt}
