"""Judging a duel: its open hearing, one's own ballot, and the ballots that have been counted."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.duels import DuelView
from arbiter.duels.models import Duel
from arbiter.duels.selectors.juries import jury_of, last_ballot_of
from arbiter.duels.selectors.verdicts import counts_of
from arbiter.duels.services.ballots import seal_ballot
from arbiter.permissions import Can
from arbiter.visitors import user_of
from rules.core.ballots import MAX_COMMENT_LENGTH, Ballot


class CriterionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    out_of = serializers.IntegerField()
    weight = serializers.IntegerField()


class HearingSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(source="hearing.step", help_text="To send with a ballot.")
    closes_at = serializers.DateTimeField(source="hearing.closes_at")
    seats = serializers.ListField(child=serializers.CharField(), source="call.seats")
    terms = serializers.ListField(child=serializers.CharField(), source="call.terms")
    rubric = CriterionSerializer(source="call.rubric", many=True)
    has_vote = serializers.BooleanField(source="call.has_vote")
    judges = serializers.ListField(child=serializers.CharField())
    have_judged = serializers.ListField(child=serializers.CharField())
    wanted = serializers.IntegerField(help_text="How many judges' ballots make it complete.")


class OpenedBallotSerializer(serializers.Serializer[Any]):
    judge = serializers.CharField()
    totals = serializers.DictField(child=serializers.IntegerField(), help_text="By seat.")
    scorecard = serializers.ListField(child=serializers.DictField())
    comment = serializers.CharField(allow_blank=True)


class CountSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(source="step.number")
    ballots = OpenedBallotSerializer(many=True)
    findings = serializers.ListField(child=serializers.CharField())


class JudgingSerializer(serializers.Serializer[Any]):
    hearing = HearingSerializer(allow_null=True, help_text="Null unless ballots are wanted now.")
    counts = CountSerializer(many=True, help_text="The latest first.")


class BallotSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(min_value=0, max_value=2**31 - 1, help_text="The hearing's.")
    winner = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="A seat, if there is no rubric; blank for a tie.",
    )
    scores = serializers.DictField(
        child=serializers.DictField(child=serializers.IntegerField()),
        required=False,
        help_text="By seat, and then by criterion.",
    )
    comment = serializers.CharField(required=False, allow_blank=True, max_length=MAX_COMMENT_LENGTH)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.keys() & {"winner", "scores"}:
            raise serializers.ValidationError("Give `winner` or `scores`.")
        return attrs


class Judging(DuelView):
    actions = {"GET": Can.WATCH}

    @extend_schema(responses=JudgingSerializer)
    def get(self, request: Request, duel: Duel) -> Response:
        """What is asked of the judges now, and every count of their ballots."""
        judging = {"hearing": jury_of(duel), "counts": counts_of(duel)}
        return Response(JudgingSerializer(judging).data)


class OwnBallot(DuelView):
    actions = {"GET": Can.JUDGE, "PUT": Can.JUDGE}

    @extend_schema(responses=BallotSerializer)
    def get(self, request: Request, duel: Duel) -> Response:
        """Your latest ballot or vote in this duel."""
        if (own := last_ballot_of(duel, user_of(request))) is None:
            raise NotFound
        return Response({"step": own.hearing.step, **own.content})

    @extend_schema(request=BallotSerializer, responses=BallotSerializer)
    def put(self, request: Request, duel: Duel) -> Response:
        """Seal a ballot or a vote, in place of any earlier one. The last one in is counted."""
        given = self.validated(BallotSerializer)
        step = given.pop("step")
        sealed = seal_ballot(duel=duel, author=user_of(request), step=step, ballot=Ballot(**given))
        return Response({"step": step, **sealed.content})
