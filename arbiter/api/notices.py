from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.base import GuardedView, paged
from arbiter.notices import services
from arbiter.notices.models import Kind
from arbiter.permissions import Can
from arbiter.visitors import user_of


class NoticeSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    text = serializers.CharField()
    url = serializers.CharField()
    due_at = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()
    is_read = serializers.BooleanField()
    is_outdated = serializers.BooleanField(help_text="It was true once, and is no longer.")


class EmailPreferencesSerializer(serializers.Serializer[Any]):
    kinds = serializers.ListField(child=serializers.ChoiceField(Kind.choices), max_length=50)


class Notices(GuardedView):
    actions = {"GET": Can.USE_ACCOUNT}

    @paged(NoticeSerializer)
    def get(self, request: Request) -> Response:
        return self.page_of(user_of(request).notices.all(), NoticeSerializer)


class Reading(GuardedView):
    actions = {"POST": Can.USE_ACCOUNT}

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        services.mark_read(user=user_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Emails(GuardedView):
    actions = {"GET": Can.USE_ACCOUNT, "PUT": Can.USE_ACCOUNT}

    @extend_schema(responses=EmailPreferencesSerializer)
    def get(self, request: Request) -> Response:
        """The kinds of notice that you also get by email."""
        return Response({"kinds": services.emailed_kinds(user_of(request))})

    @extend_schema(request=EmailPreferencesSerializer, responses=EmailPreferencesSerializer)
    def put(self, request: Request) -> Response:
        services.choose_emails(user=user_of(request), **self.validated(EmailPreferencesSerializer))
        return self.get(request)
