"""Issuing a challenge, answering it and changing its terms."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.accounts.models import User
from arbiter.api.base import IdField, ObjectField
from arbiter.api.duels import DuelView
from arbiter.chronicles.models import Chronicle
from arbiter.clocks.models import Clock
from arbiter.clocks.serializers import TimingSerializer
from arbiter.duels.models import Duel
from arbiter.duels.selectors.listings import sheets_played_by
from arbiter.duels.serializers import SnapshotSerializer
from arbiter.duels.services import challenges
from arbiter.permissions import Can
from arbiter.story.services import narrating
from arbiter.visitors import user_of
from rules.core.referee import MAX_PROSE_LENGTH
from rules.core.refusals import Refused
from rules.core.setup import MAX_NAME_LENGTH


class SeatSerializer(serializers.Serializer[Any]):
    sheet = IdField()
    team = serializers.CharField(max_length=MAX_NAME_LENGTH, allow_blank=True, default="")
    entropy = serializers.CharField(
        max_length=200, allow_blank=True, default="", help_text="Any text. It goes into the dice."
    )


class ChallengeSerializer(SeatSerializer):
    system = serializers.CharField(max_length=40)
    sheet = IdField(allow_null=True, help_text="Null, to bring others together and not fight.")
    opponents = serializers.ListField(
        child=serializers.CharField(max_length=150),
        max_length=50,
        default=list,
        help_text="Usernames.",
    )
    open_seats = serializers.IntegerField(min_value=0, max_value=50, default=0)
    options = ObjectField(required=False)
    title = serializers.CharField(max_length=130, allow_blank=True, default="")
    visibility = serializers.ChoiceField(Duel.Visibility.choices, required=False)
    holds_for_review = serializers.BooleanField(default=False)
    spectators_may_talk = serializers.BooleanField(default=False)
    scene = serializers.CharField(
        max_length=MAX_PROSE_LENGTH, allow_blank=True, default="", help_text="It opens the story."
    )
    pace = TimingSerializer(required=False, help_text="If left out, the chronicle's usual pace.")


class Challenges(DuelView):
    actions = {"POST": Can.PLAY}
    finders = {"chronicle": Chronicle}

    @extend_schema(request=ChallengeSerializer, responses={201: SnapshotSerializer})
    def post(self, request: Request, chronicle: Chronicle) -> Response:
        answers = _with_own_sheet(request, self.validated(ChallengeSerializer))
        answers["opponents"] = [self._member(chronicle, name) for name in answers["opponents"]]
        if "pace" in answers:
            answers["pace"] = Clock(**answers["pace"])
        duel = narrating.issue_challenge(
            chronicle=chronicle, challenger=user_of(request), **answers
        )
        return self.snapshot(duel, status.HTTP_201_CREATED)

    def _member(self, chronicle: Chronicle, username: str) -> User:
        member = chronicle.memberships.filter(user__username__iexact=username).first()
        if member is None:
            raise Refused(f"Nobody in this chronicle is called “{username}”.", field="opponents")
        return member.user


class AcceptanceSerializer(SeatSerializer):
    terms_version = IdField(required=False, help_text="Refuses if the terms have changed since.")
    another_seat = serializers.BooleanField(
        default=False, help_text="Take an open seat as well as the one that you have."
    )


class Acceptance(DuelView):
    actions = {"POST": Can.ANSWER_CHALLENGE}

    @extend_schema(request=AcceptanceSerializer, responses=SnapshotSerializer)
    def post(self, request: Request, duel: Duel) -> Response:
        answers = _with_own_sheet(request, self.validated(AcceptanceSerializer))
        return self.snapshot(
            challenges.accept_challenge(duel=duel, player=user_of(request), **answers)
        )


class CallOff(DuelView):
    actions = {"POST": Can.SET_TERMS}

    @extend_schema(request=None, responses=SnapshotSerializer)
    def post(self, request: Request, duel: Duel) -> Response:
        """Decline a challenge, or take it back."""
        return self.snapshot(challenges.call_off(duel=duel, by=user_of(request)))


class TermsSerializer(serializers.Serializer[Any]):
    options = ObjectField()


class Terms(DuelView):
    actions = {"PUT": Can.SET_TERMS}

    @extend_schema(request=TermsSerializer, responses=SnapshotSerializer)
    def put(self, request: Request, duel: Duel) -> Response:
        """Propose other terms, which everyone else must accept again."""
        answers = self.validated(TermsSerializer)
        return self.snapshot(challenges.change_terms(duel=duel, by=user_of(request), **answers))


def _with_own_sheet(request: Request, answers: dict[str, Any]) -> dict[str, Any]:
    if answers["sheet"] is None:
        return answers
    sheet = sheets_played_by(user_of(request)).filter(pk=answers["sheet"]).first()
    if sheet is None:
        raise Refused("You have no sheet with this id.", field="sheet")
    return {**answers, "sheet": sheet}
