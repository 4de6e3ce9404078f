from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.duels import DuelView
from arbiter.bots.seating import LEVELS, fill_open_seat
from arbiter.duels.models import Duel
from arbiter.duels.serializers import SnapshotSerializer
from arbiter.permissions import Can
from arbiter.visitors import user_of
from rules.core.setup import MAX_NAME_LENGTH


class BotSerializer(serializers.Serializer[Any]):
    level = serializers.ChoiceField(LEVELS)
    character = serializers.CharField(
        max_length=MAX_NAME_LENGTH, required=False, help_text="A ready-made character's name."
    )
    team = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False, allow_blank=True)


class Bots(DuelView):
    actions = {"POST": Can.ARRANGE}

    @extend_schema(request=BotSerializer, responses={201: SnapshotSerializer})
    def post(self, request: Request, duel: Duel) -> Response:
        """Give an open seat of your challenge to a bot."""
        fill_open_seat(duel=duel, by=user_of(request), **self.validated(BotSerializer))
        return self.snapshot(duel, status.HTTP_201_CREATED)
