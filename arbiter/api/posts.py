"""A round or a whole duel, written for a forum."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.duels import DuelView
from arbiter.duels.models import Duel
from arbiter.forums import selectors
from arbiter.forums.posts.document import Document
from arbiter.forums.posts.formats import FORMATS, MAX_LIMIT, SMALLEST_LIMIT, USUAL_FORMAT
from arbiter.forums.posts.lengths import Length, Scope
from arbiter.forums.rounds import round_of
from arbiter.forums.views.outside import origin_of
from arbiter.permissions import Can


class ForumSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(FORMATS), default=USUAL_FORMAT)
    limit = serializers.IntegerField(
        min_value=SMALLEST_LIMIT,
        max_value=MAX_LIMIT,
        required=False,
        help_text="The longest post, if it is not the forum's usual.",
    )
    length = serializers.ChoiceField(Length.choices, default=Length.EVERYTHING.value)


class StepForumSerializer(ForumSerializer):
    scope = serializers.ChoiceField(
        Scope.choices,
        default=Scope.STEP.value,
        help_text="With `round`, every shown step of the round that this one is part of.",
    )


class PostsSerializer(serializers.Serializer[Any]):
    posts = serializers.ListField(
        child=serializers.CharField(), help_text="Several, if one would be too long."
    )


class PostView(DuelView):
    actions = {"GET": Can.WATCH}

    def written(self, document: Document, asked: dict[str, Any]) -> Response:
        posts = FORMATS[asked["format"]].posts(document, limit=asked.get("limit"))
        return Response(PostsSerializer({"posts": posts}).data)


class StepPost(PostView):
    @extend_schema(parameters=[StepForumSerializer], responses=PostsSerializer)
    def get(self, request: Request, duel: Duel, number: int) -> Response:
        """One step or its whole round, as the public sees it."""
        asked = self.validated(StepForumSerializer, request.query_params)
        origin, length = origin_of(request), Length(asked["length"])
        if asked["scope"] == Scope.ROUND and (whole := round_of(duel, number)):
            post = selectors.post_of_round(duel, whole, origin=origin, length=length)
        else:
            report = selectors.story_report(duel, number)
            post = selectors.post_of_step(duel, report, origin=origin, length=length)
        return self.written(post, asked)


class DuelPost(PostView):
    activity = "replays"

    @extend_schema(parameters=[ForumSerializer], responses=PostsSerializer)
    def get(self, request: Request, duel: Duel) -> Response:
        """The duel so far, as the public sees it."""
        asked = self.validated(ForumSerializer, request.query_params)
        length = Length(asked["length"])
        post = selectors.post_of_duel(duel, origin=origin_of(request), length=length)
        return self.written(post, asked)
