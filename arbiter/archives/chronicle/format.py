"""The parts of a chronicle file, as serializers that both write and check it.

An `id` has meaning only within one file.
"""

import base64
import binascii
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.serializers import CharField, IntegerField, ModelSerializer, Serializer

from arbiter.chronicles.models import Chronicle, Definition, Role
from arbiter.clocks.models import TIMING_FIELDS, Holiday, Pace
from arbiter.clocks.serializers import TimingSerializer
from arbiter.duels.models import Duel
from arbiter.sheets.models import Sheet
from arbiter.sheets.profiles import PROFILE_FIELDS
from arbiter.story.models import MAX_TALK_LENGTH, Comment, Narration
from arbiter.story.services.correcting import MAX_CORRECTIONS
from arbiter.tournaments.models import Bout, Entry, Prize, Tournament
from arbiter.tournaments.pairing.plan import TieBreak
from rules.core.referee import MAX_PROSE_LENGTH
from rules.core.setup import MAX_NAME_LENGTH

FORMAT = "duelarcane.chronicle"
VERSION = 1

MAX_LIST = 1_000_000  # far past what a site writes; `reading` has the limits of an upload


def many(part: type[Serializer[Any]], most: int = MAX_LIST) -> Any:
    return serializers.ListSerializer(child=part(), max_length=most, default=list)


def reference(**options: Any) -> IntegerField:
    return IntegerField(allow_null=True, default=None, **options)


class PictureField(serializers.Field[bytes, Any, str, Any]):
    def to_representation(self, value: bytes) -> str:
        return base64.b64encode(value).decode()

    def to_internal_value(self, data: Any) -> bytes:
        try:
            return base64.b64decode(data, validate=True)
        except (TypeError, ValueError, binascii.Error):
            raise serializers.ValidationError(_("A picture is in Base64.")) from None


class SettingsPart(ModelSerializer[Chronicle]):
    default_options = serializers.DictField(child=serializers.DictField(), default=dict)

    class Meta:
        model = Chronicle
        fields = [
            "name",
            "description",
            "house_rules",
            "is_public",
            "approves_sheets",
            "players_invite",
            "default_options",
        ]


class MemberPart(Serializer[Any]):
    user = CharField(max_length=150)
    role = serializers.ChoiceField(Role.choices)


class LinePart(Serializer[Any]):
    at = serializers.DateTimeField()
    text = CharField()


class AuditEntryPart(LinePart):
    by = CharField(allow_null=True, default=None)


class DefinitionPart(ModelSerializer[Definition]):
    approved = serializers.DictField(allow_null=True, default=None)
    proposed = serializers.DictField(allow_null=True, default=None)

    class Meta:
        model = Definition
        fields = ["system", "name", "approved", "proposed", "is_retired"]


class SheetPart(ModelSerializer[Sheet]):
    id = IntegerField()
    owner = CharField(max_length=150, allow_null=True, default=None)
    data = serializers.DictField()  # type: ignore[assignment]
    approved = serializers.DictField(allow_null=True, default=None)
    portrait = PictureField(source="portrait.webp", allow_null=True, required=False)

    class Meta:
        model = Sheet
        fields = [
            "id",
            "owner",
            "is_npc",
            "system",
            "name",
            "proposed_name",
            "data",
            "approved",
            "remark",
            "portrait",
            *PROFILE_FIELDS,
        ]


class PacePart(ModelSerializer[Pace]):
    id = IntegerField()

    class Meta:
        model = Pace
        fields = ["id", "name", "is_usual", *TIMING_FIELDS]


class HolidayPart(ModelSerializer[Holiday]):
    class Meta:
        model = Holiday
        fields = ["name", "begins", "ends"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        Holiday(**attrs).clean()
        return attrs


class SeatPart(Serializer[Any]):
    name = CharField(trim_whitespace=False)
    player = CharField(max_length=150, allow_null=True, default=None)
    sheet = reference()


class EntryPart(Serializer[Any]):
    """What the log holds of a step beyond its script: its time, hidden prose and sources."""

    at = serializers.DateTimeField()
    hidden_prose = serializers.ListField(child=CharField(trim_whitespace=False), default=list)
    sources = serializers.DictField(child=CharField(), default=dict)  # "Ada missed the deadline"


class WritingPart(Serializer[Any]):
    text = CharField(max_length=MAX_PROSE_LENGTH)
    created_at = serializers.DateTimeField()
    is_hidden = serializers.BooleanField(default=False)


class CorrectionPart(WritingPart):
    step = IntegerField(min_value=0)
    seat = CharField(trim_whitespace=False, allow_null=True, default=None)


class NarrationPart(CorrectionPart):
    kind = serializers.ChoiceField(Narration.Kind.choices)
    corrections = many(WritingPart, MAX_CORRECTIONS)


class CommentPart(WritingPart):
    text = CharField(max_length=MAX_TALK_LENGTH)
    name = CharField(max_length=150)
    role = serializers.ChoiceField(Comment.Role.choices)
    whisper_seat = CharField(trim_whitespace=False, allow_null=True, default=None)


class DuelPart(Serializer[Any]):
    id = IntegerField()
    title = CharField(max_length=130, allow_blank=True)
    visibility = serializers.ChoiceField(Duel.Visibility.choices)
    holds_for_review = serializers.BooleanField(default=False)
    spectators_may_talk = serializers.BooleanField(default=False)
    is_rated = serializers.BooleanField(default=True)
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True, default=None)
    pace = TimingSerializer(allow_null=True, default=None)
    seats = many(SeatPart)
    entries = many(EntryPart)
    notes = many(LinePart)
    narration = many(NarrationPart)
    corrections = many(CorrectionPart)
    talk = many(CommentPart)
    is_whole = serializers.BooleanField(default=True)
    rules_version = IntegerField(default=1, allow_null=True)  # release 1.0 wrote none
    script = serializers.DictField()


class PrizePart(ModelSerializer[Prize]):
    class Meta:
        model = Prize
        fields = ["place", "text"]


class CharacterPart(Serializer[Any]):
    name = CharField(max_length=MAX_NAME_LENGTH)
    sheet_id = reference()


class EntrantPart(ModelSerializer[Entry]):
    id = IntegerField()
    members = many(CharacterPart, 10)

    class Meta:
        model = Entry
        exclude = ["tournament"]


class BoutPart(Serializer[Any]):
    meeting = CharField(max_length=60)
    number = IntegerField(min_value=1, max_value=1_000)
    status = serializers.ChoiceField(Bout.Status.choices)
    duel_id = IntegerField()
    home_id = IntegerField()
    away_id = IntegerField()
    winner_id = reference()
    home_seats = serializers.ListField(child=CharField(trim_whitespace=False))
    away_seats = serializers.ListField(child=CharField(trim_whitespace=False))
    is_in_doubt = serializers.BooleanField(default=False)


class TournamentPart(ModelSerializer[Tournament]):
    options = serializers.DictField(allow_null=True, default=None)
    tie_breaks = serializers.ListField(
        child=serializers.ChoiceField([each.value for each in TieBreak]), default=list
    )
    announced_rounds = serializers.ListField(max_length=100, default=list)
    pace_id = reference()
    prizes = many(PrizePart)
    entries = many(EntrantPart)
    bouts = many(BoutPart)

    class Meta:
        model = Tournament
        exclude = ["id", "chronicle", "pace", "lot", "created_at"]


class ChronicleFile(Serializer[Any]):
    format = CharField()
    version = IntegerField()
    chronicle = SettingsPart()
    members = many(MemberPart)
    deeds = many(AuditEntryPart)
    definitions = many(DefinitionPart)
    sheets = many(SheetPart)
    paces = many(PacePart)
    holidays = many(HolidayPart)
    duels = many(DuelPart)
    tournaments = many(TournamentPart)
