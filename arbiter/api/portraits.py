"""A character's picture."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.base import GuardedView
from arbiter.api.parsing import LimitedJSONParser
from arbiter.api.sheets import OwnSheetSerializer
from arbiter.permissions import Can
from arbiter.sheets.models import Sheet
from arbiter.sheets.portraits import read_picture, set_portrait


class PictureSerializer(serializers.Serializer[Any]):
    picture = serializers.FileField(help_text="A JPEG, PNG, WebP or GIF file.")


class SheetPortrait(GuardedView):
    actions = {"PUT": Can.EDIT_SHEET, "DELETE": Can.EDIT_SHEET}
    finders = {"sheet": Sheet}
    writing_activity = "pictures"
    parser_classes = [MultiPartParser, LimitedJSONParser]  # JSON is told that it needs a file

    @extend_schema(request={"multipart/form-data": PictureSerializer}, responses=OwnSheetSerializer)
    def put(self, request: Request, sheet: Sheet) -> Response:
        set_portrait(sheet=sheet, webp=read_picture(self.validated(PictureSerializer)["picture"]))
        return Response(OwnSheetSerializer(sheet).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, sheet: Sheet) -> Response:
        set_portrait(sheet=sheet, webp=None)
        return Response(status=status.HTTP_204_NO_CONTENT)
