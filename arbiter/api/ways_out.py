"""Ending a duel, or going on with it, when someone does not come."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.duels import DuelView
from arbiter.duels.models import Duel
from arbiter.duels.selectors.ways_out import Act, ways_out
from arbiter.duels.serializers import SnapshotSerializer
from arbiter.duels.services.unblocking import ACTS, take_way_out
from arbiter.permissions import Can
from arbiter.visitors import seat_of


class WayOutSerializer(serializers.Serializer[Any]):
    act = serializers.CharField(help_text=f"One of: {', '.join(Act.values)}.")
    seat = serializers.CharField(allow_null=True, help_text="Null for the storytellers.")
    opens_at = serializers.DateTimeField(allow_null=True, help_text="Null if it can be done now.")


class WayOutChoiceSerializer(serializers.Serializer[Any]):
    act = serializers.ChoiceField([act.value for act in ACTS])


class WaysOut(DuelView):
    actions = {"GET": Can.WATCH, "POST": Can.FIGHT}

    @extend_schema(responses=WayOutSerializer(many=True))
    def get(self, request: Request, duel: Duel) -> Response:
        """Who can bring the duel nearer its end, how, and from when."""
        return Response(WayOutSerializer(ways_out(duel), many=True).data)

    @extend_schema(request=WayOutChoiceSerializer, responses=SnapshotSerializer)
    def post(self, request: Request, duel: Duel) -> Response:
        """Give a last call or, once it has run out, claim the win, go on or call the duel off."""
        answers = self.validated(WayOutChoiceSerializer)
        take_way_out(duel=duel, seat=seat_of(request, duel), **answers)
        return self.snapshot(duel)
