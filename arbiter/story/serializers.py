"""The story and the talk as JSON, for the API and for sockets."""

from typing import Any

from rest_framework import serializers

from arbiter.story.models import Comment, Narration


class NarrationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    step = serializers.IntegerField(help_text="The step that it follows.")
    kind = serializers.ChoiceField(Narration.Kind.choices)
    seat = serializers.CharField(allow_blank=True, help_text="Blank for a scene or a storyteller.")
    text = serializers.CharField(help_text="As typed, in its newest version.")
    at = serializers.DateTimeField()
    edited_at = serializers.DateTimeField(allow_null=True)
    is_hidden = serializers.BooleanField()


class CommentSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    role = serializers.ChoiceField(Comment.Role.choices)
    text = serializers.CharField(source="visible_text")
    at = serializers.DateTimeField(source="created_at")
    whisper = serializers.CharField(
        source="whisper_seat", allow_null=True, help_text="The seat whose whispers it is among."
    )
    is_hidden = serializers.BooleanField()
