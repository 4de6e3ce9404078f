"""A link by which a guest plays a seat."""

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.duels import DuelView
from arbiter.bench.services import give_to_guest
from arbiter.duels.models import Duel
from arbiter.permissions import Can
from arbiter.visitors import user_of
from rules.core.spelling import find


class SeatLinkSerializer(serializers.Serializer[Any]):
    link = serializers.CharField(help_text="Whoever opens it plays the seat. It is shown once.")


class SeatLink(DuelView):
    actions = {"POST": Can.RULE}

    @extend_schema(request=None, responses={201: SeatLinkSerializer})
    def post(self, request: Request, duel: Duel, name: str) -> Response:
        """Give a seat to a guest. Whoever played it loses it, and an earlier link stops working."""
        seats = {seat.name: seat for seat in duel.seats.all()}
        if not (found := find(name, seats)):
            raise NotFound(f"No seat in this duel is called “{name}”.")
        key = give_to_guest(seat=seats[found], by=user_of(request))
        link = request.build_absolute_uri(reverse("duels:seat_link", args=[key]))
        return Response(SeatLinkSerializer({"link": link}).data, status.HTTP_201_CREATED)
