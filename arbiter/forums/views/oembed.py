"""oEmbed: answers the address of a duel or a tournament with its widget."""

from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import resolve
from django.views.decorators.http import require_safe

from arbiter.duels.addresses import find_duel
from arbiter.forums import tournaments
from arbiter.forums.cards.drawing import CARD_SIZE
from arbiter.forums.shareables import WIDGET_SIZE, Shareable, shareable_of
from arbiter.forums.views.outside import or_else, origin_of
from arbiter.guards import permit
from arbiter.permissions import Can, may
from arbiter.tournaments.models import Tournament
from arbiter.visitors import Visitor


class Question(forms.Form):
    url = forms.CharField(max_length=500)
    maxwidth = forms.IntegerField(min_value=1, required=False)
    maxheight = forms.IntegerField(min_value=1, required=False)


@or_else()
@permit(Can.BROWSE)
@require_safe
def oembed(request: HttpRequest) -> HttpResponse:
    if request.GET.get("format", "json").lower() != "json":
        return HttpResponse(status=501)
    question = Question(request.GET)
    if not question.is_valid():
        return JsonResponse(question.errors, status=400)
    shareable = _showcase_at(question.cleaned_data["url"], origin_of(request))
    if shareable is None:
        return HttpResponse(status=401)
    room = [question.cleaned_data[name] or 10_000 for name in ("maxwidth", "maxheight")]
    width, height = map(min, WIDGET_SIZE, room)
    answer = {
        "version": "1.0",
        "type": "rich",
        "provider_name": "Duel Arcane",
        "provider_url": f"{shareable.origin}/",
        "title": shareable.title,
        "html": shareable.iframe(width, height),
        "width": width,
        "height": height,
    }
    if room[0] >= CARD_SIZE[0] and room[1] >= CARD_SIZE[1]:  # the limits bind a thumbnail too
        answer["thumbnail_url"] = shareable.card
        answer["thumbnail_width"], answer["thumbnail_height"] = CARD_SIZE
    return JsonResponse(answer, headers={"Access-Control-Allow-Origin": "*"})


def _showcase_at(url: str, origin: str) -> Shareable | None:
    """None if the address is ours, but not open to a stranger."""
    try:
        parts = urlsplit(url)
    except ValueError:
        raise Http404 from None
    if parts.netloc.lower() not in {urlsplit(ours).netloc for ours in (origin, settings.SITE_URL)}:
        raise Http404
    match resolve(parts.path.removesuffix("/") + "/").kwargs:
        case {"duel": str(address)}:
            duel = find_duel(address)
            return shareable_of(duel, origin) if may(Visitor(), Can.WATCH, duel) else None
        case {"tournament": int(pk)}:
            tournament = get_object_or_404(Tournament, pk=pk)
            is_open = tournaments.is_open(tournament)
            return tournaments.shareable_of(tournament, origin) if is_open else None
    raise Http404
