"""A player's own sheets, and other people's as anyone may see them."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.base import GuardedView, ObjectField, paged
from arbiter.api.orders import FactSerializer
from arbiter.chronicles.models import Chronicle
from arbiter.permissions import Can, may
from arbiter.sheets import services
from arbiter.sheets.models import Sheet
from arbiter.sheets.npcs import make_npc
from arbiter.sheets.profiles import PROFILE_FIELDS, Profile, profile_of, set_profile
from arbiter.sheets.selectors import public_facts
from arbiter.sheets.transfer import read_import
from arbiter.visitors import user_of, visitor_of
from rules.core.codec import dump
from rules.core.refusals import Refused
from rules.core.setup import MAX_NAME_LENGTH


class ProfileSerializer(serializers.ModelSerializer[Sheet]):
    class Meta:
        model = Sheet
        fields = PROFILE_FIELDS


class SheetChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    sheet = ObjectField(source="data", help_text="As in a duel script.")
    profile = ProfileSerializer(
        source="*", required=False, help_text="What you leave out of it stays as it is."
    )


class NewSheetSerializer(SheetChangeSerializer):
    system = serializers.CharField(max_length=40)
    is_npc = serializers.BooleanField(
        default=False, help_text="It belongs to the chronicle. Only a storyteller can make one."
    )


class OwnSheetSerializer(NewSheetSerializer):
    id = serializers.IntegerField()
    chronicle = serializers.IntegerField(source="chronicle_id")
    proposed_name = serializers.CharField(allow_blank=True, help_text="It awaits approval.")
    portrait = serializers.CharField(source="portrait_url", allow_blank=True, help_text="A path.")
    approved = ObjectField(allow_null=True, help_text="The version that duels use.")


class PublicSheetSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    system = serializers.CharField()
    owner = serializers.CharField(allow_null=True)
    is_npc = serializers.BooleanField()
    portrait = serializers.CharField(source="portrait_url", allow_blank=True, help_text="A path.")
    facts = serializers.SerializerMethodField()
    profile = ProfileSerializer(source="*")

    @extend_schema_field(FactSerializer(many=True))
    def get_facts(self, sheet: Sheet) -> Any:
        return FactSerializer(public_facts(sheet), many=True).data


class SheetTextSerializer(serializers.Serializer[Any]):
    system = serializers.CharField(max_length=40)
    text = serializers.CharField(help_text="An exported file, or a sheet as a forum post has it.")


class SheetReadingSerializer(serializers.Serializer[Any]):
    system = serializers.CharField(source="game.id")
    name = serializers.CharField(source="reading.name", allow_blank=True)
    sheet = ObjectField(source="reading.data")
    profile = ProfileSerializer(help_text="The lines that are not rules.")
    not_understood = serializers.ListField(
        source="reading.not_understood", child=serializers.CharField()
    )
    doubts = serializers.ListField(
        source="reading.doubts",
        child=serializers.CharField(),
        help_text="What was kept with a change or a guess, for the owner to check.",
    )


def _take_profile(answers: dict[str, Any]) -> dict[str, str]:
    return {name: answers.pop(name) for name in PROFILE_FIELDS if name in answers}


class OwnSheets(GuardedView):
    actions = {"GET": Can.USE_ACCOUNT}

    @paged(OwnSheetSerializer)
    def get(self, request: Request) -> Response:
        return self.page_of(user_of(request).sheets.all(), OwnSheetSerializer)


class ChronicleSheets(GuardedView):
    actions = {"GET": Can.VISIT, "POST": Can.PLAY}
    finders = {"chronicle": Chronicle}

    @paged(PublicSheetSerializer)
    def get(self, request: Request, chronicle: Chronicle) -> Response:
        approved = chronicle.sheets.filter(approved__isnull=False).select_related("owner")
        return self.page_of(approved, PublicSheetSerializer)

    @extend_schema(request=NewSheetSerializer, responses={201: OwnSheetSerializer})
    def post(self, request: Request, chronicle: Chronicle) -> Response:
        answers = self.validated(NewSheetSerializer)
        profile = Profile(**_take_profile(answers))
        is_npc = answers.pop("is_npc")
        if is_npc and not may(visitor_of(request), Can.RUN, chronicle):
            raise Refused("Only a storyteller can make an NPC.", field="is_npc")
        sheet = services.create_sheet(
            chronicle=chronicle, owner=user_of(request), profile=profile, **answers
        )
        if is_npc:
            make_npc(sheet=sheet, by=user_of(request))
        return Response(OwnSheetSerializer(sheet).data, status.HTTP_201_CREATED)


class SheetReading(GuardedView):
    actions = {"POST": Can.PLAY}
    finders = {"chronicle": Chronicle}

    @extend_schema(request=SheetTextSerializer, responses=SheetReadingSerializer)
    def post(self, request: Request, chronicle: Chronicle) -> Response:
        """Read a file or a paste as a sheet. Nothing is saved."""
        imported = read_import(chronicle=chronicle, **self.validated(SheetTextSerializer))
        return Response(SheetReadingSerializer(imported).data)


class OneSheet(GuardedView):
    actions = {"GET": Can.EDIT_SHEET, "PUT": Can.EDIT_SHEET, "DELETE": Can.EDIT_SHEET}
    finders = {"sheet": Sheet}

    @extend_schema(responses=OwnSheetSerializer)
    def get(self, request: Request, sheet: Sheet) -> Response:
        return Response(OwnSheetSerializer(sheet).data)

    @extend_schema(request=SheetChangeSerializer, responses=OwnSheetSerializer)
    def put(self, request: Request, sheet: Sheet) -> Response:
        answers = self.validated(SheetChangeSerializer)
        changes = _take_profile(answers)
        with transaction.atomic():
            sheet = services.update_sheet(sheet=sheet, **answers)
            set_profile(sheet=sheet, profile=Profile(**dump(profile_of(sheet)) | changes))
        return Response(OwnSheetSerializer(sheet).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, sheet: Sheet) -> Response:
        services.delete_sheet(sheet=sheet)
        return Response(status=status.HTTP_204_NO_CONTENT)
