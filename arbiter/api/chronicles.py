"""Starting, joining and leaving a chronicle."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.base import GuardedView, paged
from arbiter.archives.departures import leave_chronicle
from arbiter.chronicles import invitations, services
from arbiter.chronicles.models import Chronicle, Invitation, Membership
from arbiter.permissions import Can
from arbiter.visitors import user_of


class ChronicleSerializer(serializers.ModelSerializer[Chronicle]):
    class Meta:
        model = Chronicle
        fields = ["id", "name", "description", "is_public", "is_listed", "house_rules"]
        read_only_fields = ["house_rules"]


class MemberSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="user.username")
    role = serializers.CharField()


class AccountSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    time_zone = serializers.CharField(allow_blank=True)


class InvitationSerializer(serializers.Serializer[Any]):
    link = serializers.CharField(help_text="For a browser.")
    key = serializers.CharField(help_text="For the API.")


class Account(GuardedView):
    actions = {"GET": Can.USE_ACCOUNT}

    @extend_schema(responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        return Response(AccountSerializer(user_of(request)).data)


class Chronicles(GuardedView):
    actions = {"GET": Can.USE_ACCOUNT, "POST": Can.USE_ACCOUNT}

    @paged(ChronicleSerializer)
    def get(self, request: Request) -> Response:
        """Those that you belong to."""
        joined = Chronicle.objects.filter(memberships__user=user_of(request))
        return self.page_of(joined, ChronicleSerializer)

    @extend_schema(request=ChronicleSerializer, responses={201: ChronicleSerializer})
    def post(self, request: Request) -> Response:
        answers = self.validated(ChronicleSerializer)
        chronicle = services.start_chronicle(owner=user_of(request), **answers)
        return Response(ChronicleSerializer(chronicle).data, status.HTTP_201_CREATED)


class OneChronicle(GuardedView):
    actions = {"GET": Can.VISIT}
    finders = {"chronicle": Chronicle}

    @extend_schema(responses=ChronicleSerializer)
    def get(self, request: Request, chronicle: Chronicle) -> Response:
        return Response(ChronicleSerializer(chronicle).data)


class Members(GuardedView):
    actions = {"GET": Can.VISIT}
    finders = {"chronicle": Chronicle}

    @paged(MemberSerializer)
    def get(self, request: Request, chronicle: Chronicle) -> Response:
        return self.page_of(chronicle.memberships.select_related("user"), MemberSerializer)


class Leaving(GuardedView):
    actions = {"POST": Can.BELONG}
    finders = {"chronicle": Chronicle}

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, chronicle: Chronicle) -> Response:
        membership = get_object_or_404(Membership, chronicle=chronicle, user=user_of(request))
        leave_chronicle(membership=membership)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Inviting(GuardedView):
    actions = {"POST": Can.INVITE}
    finders = {"chronicle": Chronicle}

    @extend_schema(request=None, responses=InvitationSerializer)
    def post(self, request: Request, chronicle: Chronicle) -> Response:
        """The chronicle's invitation for new players."""
        invitation = invitations.standing_invitation(chronicle)
        link = request.build_absolute_uri(invitation.get_absolute_url())
        return Response(InvitationSerializer({"link": link, "key": invitation.key}).data)


class Joining(GuardedView):
    actions = {"POST": Can.USE_ACCOUNT}

    @extend_schema(request=None, responses=ChronicleSerializer)
    def post(self, request: Request, key: str) -> Response:
        invitation = get_object_or_404(Invitation, key=key)
        invitations.accept_invitation(invitation=invitation, user=user_of(request))
        return Response(ChronicleSerializer(invitation.chronicle).data)
