"""Cards over HTTP: drawn once, then served from the cache or not sent at all."""

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from arbiter.duels.models import Duel
from arbiter.forums import sample, selectors
from arbiter.forums.cards import drawing
from arbiter.forums.cards.card import Card
from arbiter.forums.cards.portraits import with_portraits
from arbiter.forums.views.outside import or_else
from arbiter.guards import permit
from arbiter.limits import address_of, is_within_limit
from arbiter.permissions import Can

KEPT_SECONDS = 24 * 60 * 60
ASK_EACH_TIME = "no-cache"


@or_else()
@permit(Can.BROWSE, duel=selectors.open_duel)
@require_safe
def step_card(request: HttpRequest, duel: Duel, number: int) -> HttpResponse:
    card = selectors.card_of_step(duel, selectors.find_report(duel, number))
    card = with_portraits(card, duel, step=number)
    # An unlisted link can be revoked, so caches must ask again before they show its cards.
    public = duel.visibility == Duel.Visibility.PUBLIC
    return serve(request, card, caching=f"public, max-age={KEPT_SECONDS}" if public else None)


@or_else()
@permit(Can.BROWSE, duel=selectors.open_duel)
@require_safe
def duel_card(request: HttpRequest, duel: Duel, shape: str) -> HttpResponse:
    return serve(request, with_portraits(selectors.card_of_duel(duel), duel), shape)


@permit(Can.BROWSE)
@require_safe
def sample_card(request: HttpRequest) -> HttpResponse:
    return serve(request, sample.sample_card())


def serve(
    request: HttpRequest, card: Card, shape: str = "card", caching: str | None = None
) -> HttpResponse:
    name = f"{shape}-{card.digest}"
    headers = {"ETag": f'"{name}"', "Cache-Control": caching or ASK_EACH_TIME}
    response = HttpResponse(content_type="image/png", headers=headers)
    unchanged = get_conditional_response(request, etag=headers["ETag"], response=response)
    if unchanged is not None and unchanged is not response:
        return unchanged
    if (picture := cache.get(f"forums:{name}")) is None:
        if not is_within_limit("pictures", address_of(request)):
            return HttpResponse(status=429, headers={"Retry-After": "60"})
        picture = drawing.draw_banner(card) if shape == "banner" else drawing.draw_card(card)
        cache.set(f"forums:{name}", picture, KEPT_SECONDS)
    response.content = picture
    return response
