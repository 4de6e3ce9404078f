"""A round or a whole duel, written for a forum."""

from typing import Any

from django.utils.decorators import method_decorator
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.duels import DuelView
from arbiter.costly import costly
from arbiter.duels.models import Duel
from arbiter.forums import selectors
from arbiter.forums.portions import MAX_STEP, portion_of
from arbiter.forums.posts.document import Document
from arbiter.forums.posts.formats import FORMATS, MAX_LIMIT, SMALLEST_LIMIT, USUAL_FORMAT
from arbiter.forums.posts.lengths import Length, Scope
from arbiter.forums.public_address import for_readers, why_no_links
from arbiter.forums.rounds import round_of
from arbiter.forums.views.outside import origin_of
from arbiter.limits import WINDOW_SECONDS, is_within_limit, sender_of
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


class DuelForumSerializer(ForumSerializer):
    step = serializers.IntegerField(
        min_value=0,
        max_value=MAX_STEP,
        required=False,
        help_text="Only one portion of the duel, from this step. Begin with 0, then send `next`.",
    )


class PostsSerializer(serializers.Serializer[Any]):
    posts = serializers.ListField(
        child=serializers.CharField(), help_text="Several, if one would be too long."
    )
    next = serializers.IntegerField(required=False, help_text="The next portion's `step`, if any.")
    note = serializers.CharField(required=False, help_text="Why the posts have no links, if so.")


class PostView(DuelView):
    actions = {"GET": Can.WATCH}

    def written(
        self, document: Document, asked: dict[str, Any], more: int | None = None
    ) -> Response:
        origin = origin_of(self.request)
        forum = FORMATS[asked["format"]]
        posts = forum.posts(for_readers(document, origin), limit=asked.get("limit"))
        extras = {"next": more, "note": why_no_links(origin)}
        answer = {"posts": posts, **{name: value for name, value in extras.items() if value}}
        return Response(PostsSerializer(answer).data)


@method_decorator(costly, name="get")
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


@method_decorator(costly, name="get")
class DuelPost(PostView):
    activity = "replays"

    @extend_schema(parameters=[DuelForumSerializer], responses=PostsSerializer)
    def get(self, request: Request, duel: Duel) -> Response:
        """The duel so far, as the public sees it."""
        asked = self.validated(DuelForumSerializer, request.query_params)
        origin, length = origin_of(request), Length(asked["length"])
        portion = portion_of(duel, start=asked.get("step", 0))
        if "step" in asked:
            post = selectors.post_of_duel(duel, origin=origin, length=length, portion=portion)
            return self.written(post, asked, portion.next)
        if not (portion.is_whole or is_within_limit("long_posts", sender_of(request))):
            raise Throttled(WINDOW_SECONDS)
        post = selectors.post_of_duel(duel, origin=origin, length=length)
        return self.written(post, asked)
