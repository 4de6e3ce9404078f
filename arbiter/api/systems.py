"""The rule systems, and the forms that describe their sheets and options."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.base import GuardedView, ObjectField
from arbiter.chronicles.models import Chronicle
from arbiter.duels.serializers import ValueField
from arbiter.pages.rulebooks import game_or_404
from arbiter.permissions import Can
from arbiter.sheets.services import ready_made
from rules.core.registry import systems


class SystemSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()
    summary = serializers.CharField()
    credit = serializers.CharField()
    most_seats = serializers.IntegerField()


class HouseSystemSerializer(serializers.Serializer[Any]):
    system = SystemSerializer()
    sheet_form = ValueField()
    options_form = ValueField()
    default_options = ValueField()
    ready_made = ValueField()
    rulebook = ValueField()
    definition = ObjectField(allow_null=True, help_text="Of a game that the chronicle made.")


class Systems(GuardedView):
    actions = {"GET": Can.BROWSE}

    @extend_schema(responses=SystemSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(SystemSerializer(list(systems().values()), many=True).data)


class ChronicleSystems(GuardedView):
    actions = {"GET": Can.VISIT}
    finders = {"chronicle": Chronicle}

    @extend_schema(operation_id="chronicles_systems_list", responses=SystemSerializer(many=True))
    def get(self, request: Request, chronicle: Chronicle) -> Response:
        """The games that can be played in this chronicle, its own first."""
        return Response(SystemSerializer(chronicle.games(), many=True).data)


class HouseSystem(GuardedView):
    actions = {"GET": Can.VISIT}
    finders = {"chronicle": Chronicle}

    @extend_schema(responses=HouseSystemSerializer)
    def get(self, request: Request, chronicle: Chronicle, system: str) -> Response:
        """A game as this chronicle plays it, with its own definitions."""
        game = game_or_404(system, chronicle)
        definitions = chronicle.definitions_for(game.id)
        answer = {
            "system": game,
            "sheet_form": game.sheet_form(definitions),
            "options_form": game.options_form(),
            "default_options": chronicle.default_options.get(game.id, {}),
            "ready_made": ready_made(game),
            "rulebook": game.rulebook(definitions),
            "definition": next(iter(definitions), None) if game.designer else None,
        }
        return Response(HouseSystemSerializer(answer).data)
