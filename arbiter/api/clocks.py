from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.duels import DuelView
from arbiter.clocks.models import Clock, Offer
from arbiter.clocks.serializers import ClockSerializer, OfferSerializer
from arbiter.clocks.views import CHANGES_SHOWN
from arbiter.duels.models import Duel
from arbiter.duels.selectors.deadlines import clock_of
from arbiter.duels.services import offers
from arbiter.permissions import Can
from arbiter.visitors import seat_of


def clock_answer(duel: Duel) -> Response:
    clock = clock_of(duel)
    answer = {
        "pace": clock or Clock(),
        "changes": clock.changes.all()[:CHANGES_SHOWN] if clock else (),
        "offers": Offer.objects.filter(seat__duel=duel).select_related("seat"),
    }
    return Response(ClockSerializer(answer).data)


class DuelClock(DuelView):
    actions = {"GET": Can.WATCH}

    @extend_schema(responses=ClockSerializer)
    def get(self, request: Request, duel: Duel) -> Response:
        return clock_answer(duel)


class Resume(DuelView):
    actions = {"POST": Can.FIGHT}

    @extend_schema(request=None, responses=ClockSerializer)
    def post(self, request: Request, duel: Duel) -> Response:
        offers.end_pause(seat=seat_of(request, duel))
        return clock_answer(duel)


class Offers(DuelView):
    actions = {"POST": Can.FIGHT, "DELETE": Can.FIGHT}

    @extend_schema(request=OfferSerializer, responses=ClockSerializer)
    def post(self, request: Request, duel: Duel) -> Response:
        """Offer or accept a pause, one more day or a draw."""
        offers.make_offer(seat=seat_of(request, duel), **self.validated(OfferSerializer))
        return clock_answer(duel)

    @extend_schema(parameters=[OfferSerializer], responses={200: ClockSerializer})
    def delete(self, request: Request, duel: Duel) -> Response:
        kind = self.validated(OfferSerializer, request.query_params)
        offers.withdraw_offer(seat=seat_of(request, duel), **kind)
        return clock_answer(duel)
