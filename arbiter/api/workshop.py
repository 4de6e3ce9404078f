from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.base import GuardedView, ObjectField
from arbiter.chronicles.models import Chronicle, Definition
from arbiter.permissions import Can
from arbiter.visitors import user_of
from arbiter.workshop.services import drop_proposal, save_definition


class ProposalSerializer(serializers.Serializer[Any]):
    content = ObjectField(help_text="A definition, as in a duel script.")


class DefinitionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    approved = ObjectField(allow_null=True)
    proposed = ObjectField(allow_null=True)


class Definitions(GuardedView):
    actions = {"POST": Can.PLAY_OR_RUN}
    finders = {"chronicle": Chronicle}

    @extend_schema(request=ProposalSerializer, responses={201: DefinitionSerializer})
    def post(self, request: Request, chronicle: Chronicle, system: str) -> Response:
        """A storyteller's definition is in force at once. A player's waits for approval."""
        new, sent = (
            Definition(chronicle=chronicle, system=system),
            self.validated(ProposalSerializer),
        )
        saved = save_definition(definition=new, by=user_of(request), **sent)
        return Response(DefinitionSerializer(saved).data, status.HTTP_201_CREATED)


class OneDefinition(GuardedView):
    actions = dict.fromkeys(["GET", "PUT", "DELETE"], Can.EDIT_DEFINITION)
    finders = {"definition": Definition}

    @extend_schema(responses=DefinitionSerializer)
    def get(self, request: Request, definition: Definition) -> Response:
        return Response(DefinitionSerializer(definition).data)

    @extend_schema(request=ProposalSerializer, responses=DefinitionSerializer)
    def put(self, request: Request, definition: Definition) -> Response:
        save_definition(
            definition=definition, by=user_of(request), **self.validated(ProposalSerializer)
        )
        return self.get(request, definition)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, definition: Definition) -> Response:
        """Drop the proposal. What is already approved stays."""
        drop_proposal(definition=definition, by=user_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)
