from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.base import IdField, ObjectField
from arbiter.api.duels import DuelView
from arbiter.api.orders import OrderSerializer
from arbiter.duels.models import Duel
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.serializers import EventSerializer, OutcomeSerializer, ValueField
from arbiter.duels.services.sealing import check_is_asked
from arbiter.limits import WINDOW_SECONDS, is_within_limit, sender_of
from arbiter.permissions import Can
from arbiter.visitors import seat_of


class WhatIfSerializer(OrderSerializer):
    guesses = serializers.DictField(
        child=ObjectField(),
        default=dict,
        help_text="An order for each other seat, by name. One left out does the likeliest thing.",
    )
    attempt = IdField(default=1, help_text="Another number throws other dice.")


class SupposedStepSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    events = EventSerializer(many=True)


class SupposedSerializer(serializers.Serializer[Any]):
    steps = SupposedStepSerializer(many=True)
    board = ValueField()
    outcome = OutcomeSerializer(allow_null=True)


class WhatIf(DuelView):
    actions = {"POST": Can.FIGHT}

    @extend_schema(request=WhatIfSerializer, responses=SupposedSerializer)
    def post(self, request: Request, duel: Duel) -> Response:
        """Try an order against a guess at the others'. It uses no secret, and nothing is saved."""
        if not is_within_limit("what_if", sender_of(request)):
            raise Throttled(WINDOW_SECONDS)
        sent = self.validated(WhatIfSerializer)
        desk = Desk(duel, seat_of(request, duel))
        check_is_asked(duel, desk.seat, sent["step"])
        supposition = desk.rules.suppose(sent["order"], attempt=sent["attempt"])
        return Response(SupposedSerializer(supposition.result(sent["guesses"])).data)
