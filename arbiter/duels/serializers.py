"""A duel as JSON, for the API and for sockets. Each serializer is given one audience's view."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from arbiter.duels.models import Duel
from rules.core.codec import dump


class ValueField(serializers.JSONField):
    """A value from the rules, in its own JSON form."""

    def to_representation(self, value: Any) -> Any:
        return dump(value)


class OutcomeSerializer(serializers.Serializer[Any]):
    winners = serializers.ListField(child=serializers.CharField())
    reason = serializers.CharField()


class EventSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    part = serializers.CharField()
    text = serializers.CharField()
    seat = serializers.CharField(allow_blank=True)
    rule = serializers.CharField(allow_blank=True)
    arithmetic = serializers.CharField(allow_blank=True)
    when = serializers.CharField(allow_blank=True)
    numbers = serializers.JSONField()


class RevealSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField()
    title = serializers.CharField()
    event = EventSerializer()


class StepSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    kind = serializers.CharField()
    title = serializers.CharField()
    at = serializers.DateTimeField()
    fingerprint = serializers.CharField()
    is_undone = serializers.BooleanField()
    seats = serializers.JSONField(source="tally", help_text="Each seat's public numbers after it.")
    events = EventSerializer(many=True)
    revealed = RevealSerializer(many=True, help_text="Secrets that became public with this step.")
    confided = EventSerializer(many=True, help_text="What only your seat learned in it.")
    outcome = OutcomeSerializer(allow_null=True)


@extend_schema_serializer(component_name="Place")
class SeatStatusSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="seat.name", allow_blank=True)
    team = serializers.CharField(source="seat.team", allow_blank=True)
    player = serializers.CharField(source="seat.player", allow_null=True)
    bot = serializers.CharField(source="seat.bot", allow_blank=True, help_text="A bot's level.")
    is_npc = serializers.BooleanField(
        source="seat.is_npc", help_text="A storyteller plays it, and keeps the bench."
    )
    portrait = serializers.CharField(
        source="seat.sheet.portrait_url", default="", allow_blank=True, help_text="A path."
    )
    has_accepted = serializers.BooleanField(source="seat.has_accepted")
    is_asked = serializers.BooleanField(source="seat.is_asked")
    has_sealed = serializers.BooleanField()
    commitment = serializers.CharField(
        allow_blank=True, help_text="The sealed order's salted hash."
    )


class DuelSummarySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    address = serializers.CharField(
        source="shared_address", help_text="What stands for the duel in URLs."
    )
    chronicle = serializers.IntegerField(source="chronicle_id")
    system = serializers.CharField()
    title = serializers.CharField(allow_blank=True)
    status = serializers.ChoiceField(Duel.Status.choices)
    visibility = serializers.ChoiceField(Duel.Visibility.choices)
    revision = serializers.IntegerField(help_text="Goes up by one with every visible change.")
    step = serializers.IntegerField(source="shown", help_text="The number of the last step.")
    next_step = serializers.IntegerField(help_text="The `step` to send with an order.")
    asking = serializers.CharField(source="asking_title", allow_blank=True)
    is_held = serializers.BooleanField()
    is_rated = serializers.BooleanField(help_text="False if one person has played both sides.")
    outcome = OutcomeSerializer(allow_null=True)


class PublicSnapshotSerializer(serializers.Serializer[Any]):
    """What every audience sees alike."""

    duel = DuelSummarySerializer()
    seats = SeatStatusSerializer(source="places", many=True)


@extend_schema_serializer(component_name="Scene")
class SnapshotSerializer(PublicSnapshotSerializer):
    your_seat = serializers.CharField(source="seat", allow_null=True)
    options = serializers.JSONField(source="duel.options")
    terms_version = serializers.IntegerField(source="duel.terms_version")
    seed_hash = serializers.CharField()
    board = ValueField(allow_null=True)
    notes = serializers.ListField(child=serializers.CharField())
