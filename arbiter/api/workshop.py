from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.base import GuardedView, ObjectField
from arbiter.chronicles.models import Chronicle, Definition
from arbiter.permissions import Can, may
from arbiter.visitors import user_of, visitor_of
from arbiter.workshop.games.selectors import draft_of, families, signature_of
from arbiter.workshop.games.services import define_game, discard_draft
from arbiter.workshop.services import drop_proposal, save_definition
from rules.core.codec import Json
from rules.core.registry import family_of, is_designed


class ProposalSerializer(serializers.Serializer[Any]):
    content = ObjectField(help_text="A definition, as in a duel script.")


class DefinitionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    system = serializers.CharField(help_text="For a whole game, the id that it is played by.")
    name = serializers.CharField()
    approved = ObjectField(allow_null=True)
    proposed = ObjectField(allow_null=True)


class Definitions(GuardedView):
    actions = {"POST": Can.PLAY_OR_RUN}
    finders = {"chronicle": Chronicle}

    @extend_schema(request=ProposalSerializer, responses={201: DefinitionSerializer})
    def post(self, request: Request, chronicle: Chronicle, system: str) -> Response:
        """A storyteller's definition is in force at once. A player's waits for approval.

        For the system `house` the definition is a whole new game, which only a storyteller makes.
        """
        new, sent = (
            Definition(chronicle=chronicle, system=system),
            self.validated(ProposalSerializer),
        )
        saved = _save(request, new, **sent)
        return Response(DefinitionSerializer(saved).data, status.HTTP_201_CREATED)


class OneDefinition(GuardedView):
    actions = dict.fromkeys(["GET", "PUT", "DELETE"], Can.EDIT_DEFINITION)
    finders = {"definition": Definition}

    @extend_schema(responses=DefinitionSerializer)
    def get(self, request: Request, definition: Definition) -> Response:
        return Response(DefinitionSerializer(definition).data)

    @extend_schema(request=ProposalSerializer, responses=DefinitionSerializer)
    def put(self, request: Request, definition: Definition) -> Response:
        _save(request, definition, **self.validated(ProposalSerializer))
        return self.get(request, definition)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, definition: Definition) -> Response:
        """Drop the proposal. What is already approved stays."""
        if is_designed(definition.system):
            _check_runs(request, definition)
            discard_draft(game=definition, seen=signature_of(draft_of(definition)))
        else:
            drop_proposal(definition=definition, by=user_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _save(request: Request, definition: Definition, content: Json) -> Definition:
    if not any(family.id == family_of(definition.system) for family in families()):
        return save_definition(definition=definition, content=content, by=user_of(request))
    _check_runs(request, definition)
    return define_game(game=definition, content=content, by=user_of(request))


def _check_runs(request: Request, game: Definition) -> None:
    if not may(visitor_of(request), Can.RUN, game):
        raise PermissionDenied
