"""Narration, corrections and talk."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.base import NewestFirst, paged
from arbiter.api.duels import DuelView
from arbiter.duels.models import Duel, Seat
from arbiter.pages.repeats.middleware import interrupted_since
from arbiter.permissions import Can
from arbiter.story.addresses import find_comment, find_post
from arbiter.story.models import MAX_TALK_LENGTH
from arbiter.story.selectors.posts import Post
from arbiter.story.selectors.story import visible_narration
from arbiter.story.selectors.talk import comments_for
from arbiter.story.serializers import CommentSerializer, NarrationSerializer
from arbiter.story.services import correcting, moderating, narrating, talking
from arbiter.visitors import user_of, visitor_of
from rules.core.referee import MAX_PROSE_LENGTH
from rules.core.refusals import Refused
from rules.core.setup import MAX_NAME_LENGTH, folded


class CorrectionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_PROSE_LENGTH)


class NewNarrationSerializer(CorrectionSerializer):
    step = serializers.IntegerField(
        min_value=0, required=False, help_text="The step that it follows. By default, the last."
    )


class NewCommentSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_TALK_LENGTH)
    whisper = serializers.CharField(
        max_length=MAX_NAME_LENGTH,
        allow_null=True,
        default=None,
        help_text="A seat's name, for a whisper between it and the storytellers.",
    )


class HidingSerializer(serializers.Serializer[Any]):
    is_hidden = serializers.BooleanField()


class VersionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(source="visible_text")
    at = serializers.DateTimeField(source="created_at")


class VersionsSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(help_text="The version that readers get.")
    original = serializers.CharField()
    corrections = VersionSerializer(many=True, help_text="Oldest first.")
    is_hidden = serializers.BooleanField()


class Narrations(DuelView):
    actions = {"GET": Can.WATCH, "POST": Can.NARRATE}
    writing_activity = "narration"

    @paged(NarrationSerializer)
    def get(self, request: Request, duel: Duel) -> Response:
        pages = NewestFirst()
        page = pages.paginate_queryset(duel.narrations.select_related("seat"), request, self)
        pieces = visible_narration(page or ())
        return pages.get_paginated_response(NarrationSerializer(pieces, many=True).data)

    @extend_schema(request=NewNarrationSerializer, responses={201: NarrationSerializer})
    def post(self, request: Request, duel: Duel) -> Response:
        """Narrate as your character or as the storyteller. Its place decides its `kind`."""
        answers = self.validated(NewNarrationSerializer)
        made = narrating.narrate(duel=duel, by=visitor_of(request), **answers)
        [piece] = visible_narration([made])
        return Response(NarrationSerializer(piece).data, status.HTTP_201_CREATED)


class PostView(DuelView):
    """One post of the story, to read with its versions or to correct."""

    writing_activity = "narration"

    def find(self, duel: Duel, **named: int) -> Post:
        return find_post(duel, **named)

    @extend_schema(responses=VersionsSerializer)
    def get(self, request: Request, duel: Duel, **named: int) -> Response:
        return Response(VersionsSerializer(self.find(duel, **named)).data)

    @extend_schema(request=CorrectionSerializer, responses=VersionsSerializer)
    def put(self, request: Request, duel: Duel, **named: int) -> Response:
        """Correct your own post."""
        post, answers = self.find(duel, **named), self.validated(CorrectionSerializer)
        correcting.correct(post=post, by=visitor_of(request), **answers)
        return self.get(request, duel, **named)


class OneNarration(PostView):
    actions = {"GET": Can.WATCH, "PUT": Can.NARRATE, "PATCH": Can.RUN, "DELETE": Can.WATCH}

    @extend_schema(request=HidingSerializer, responses={204: None})
    def patch(self, request: Request, duel: Duel, narration: int) -> Response:
        """Hide it from every reader, or show it again."""
        writing = get_object_or_404(duel.narrations, pk=narration)
        answers = self.validated(HidingSerializer)
        moderating.set_hidden(writing=writing, by=user_of(request), **answers)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, duel: Duel, narration: int) -> Response:
        writing = get_object_or_404(duel.narrations, pk=narration)
        moderating.remove(writing=writing, by=visitor_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Prose(PostView):
    actions = {"GET": Can.WATCH, "PUT": Can.NARRATE}

    def find(self, duel: Duel, **named: Any) -> Post:
        if (seat := _seat_named(duel, named["name"])) is None:
            raise NotFound
        return find_post(duel, step=named["number"], seat=seat.pk)


class Talk(DuelView):
    actions = {"GET": Can.WATCH, "POST": Can.TALK}
    writing_activity = "talk"

    @paged(CommentSerializer)
    def get(self, request: Request, duel: Duel) -> Response:
        """The open talk, and the whispers that you may read."""
        return self.page_of(comments_for(visitor_of(request), duel), CommentSerializer)

    @extend_schema(request=NewCommentSerializer, responses={201: CommentSerializer})
    def post(self, request: Request, duel: Duel) -> Response:
        answers = self.validated(NewCommentSerializer)
        name, seat = answers["whisper"], None
        if name and (seat := _seat_named(duel, name)) is None:
            raise Refused(f"Nobody in this duel is called “{name}”.", field="whisper")
        made = talking.say(
            duel=duel,
            by=visitor_of(request),
            text=answers["text"],
            whisper=seat,
            unless_said_since=interrupted_since(request),
        )
        return Response(CommentSerializer(made).data, status.HTTP_201_CREATED)


class OneComment(DuelView):
    actions = {"PATCH": Can.RUN, "DELETE": Can.WATCH}

    @extend_schema(request=HidingSerializer, responses={204: None})
    def patch(self, request: Request, duel: Duel, comment: int) -> Response:
        """Hide it from every reader, or show it again."""
        writing = find_comment(visitor_of(request), duel, comment)
        answers = self.validated(HidingSerializer)
        moderating.set_hidden(writing=writing, by=user_of(request), **answers)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, duel: Duel, comment: int) -> Response:
        visitor = visitor_of(request)
        moderating.remove(writing=find_comment(visitor, duel, comment), by=visitor)
        return Response(status=status.HTTP_204_NO_CONTENT)


def _seat_named(duel: Duel, name: str) -> Seat | None:
    return next((seat for seat in duel.seats.all() if folded(str(seat)) == folded(name)), None)
