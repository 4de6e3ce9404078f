"""What a duelist does: drafts, sealed orders, disputes and conceding."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.base import IdField, ObjectField
from arbiter.api.duels import DuelView
from arbiter.api.errors import ObjectionSerializer
from arbiter.duels.addresses import find_bare_duel
from arbiter.duels.models import Duel
from arbiter.duels.selectors.desks import Desk, teammates_plans
from arbiter.duels.serializers import SnapshotSerializer, ValueField
from arbiter.duels.services import disputes, drafts, sealing
from arbiter.permissions import Can
from arbiter.story.services import narrating
from arbiter.visitors import seat_of, visitor_of
from rules.core.referee import MAX_PROSE_LENGTH


class OrderSerializer(serializers.Serializer[Any]):
    step = IdField(help_text="The duel's `next_step`, so that a late order is not misapplied.")
    order = ObjectField(help_text="As in a duel script, with `prose` if you like.")


class SealSerializer(OrderSerializer):
    entropy = serializers.CharField(
        max_length=200, default="", help_text="Any text, for the dice, if you have added none yet."
    )


class WithdrawalSerializer(serializers.Serializer[Any]):
    step = IdField()


class ReceiptSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField()
    order = ObjectField(source="content")
    commitment = serializers.CharField()
    salt = serializers.CharField()
    sealed_at = serializers.DateTimeField()


class FactSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.CharField(allow_blank=True)
    rule = serializers.CharField(allow_blank=True)


class PlanSerializer(serializers.Serializer[Any]):
    seat = serializers.CharField()
    facts = FactSerializer(many=True)


class DeskSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField()
    is_asked = serializers.BooleanField()
    form = ValueField(allow_null=True, help_text="The order form: what is legal now.")
    default_order = ObjectField(allow_null=True)
    draft = ObjectField(allow_null=True)
    sealed = ReceiptSerializer(allow_null=True)
    entropy = serializers.CharField(allow_blank=True, help_text="Your seat's share of the dice.")
    plans = PlanSerializer(many=True, help_text="Of teammates whom the rules let you consult.")


class AppraisalSerializer(serializers.Serializer[Any]):
    facts = FactSerializer(many=True)
    refusals = ObjectionSerializer(many=True)
    warnings = ObjectionSerializer(many=True)


class TurnSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(help_text="A turn as a forum post has it.")


class TurnReadingSerializer(serializers.Serializer[Any]):
    order = ObjectField(source="data")
    not_understood = serializers.ListField(child=serializers.CharField())
    doubts = serializers.ListField(child=serializers.CharField(), help_text="Guesses to check.")
    prose = serializers.CharField(allow_blank=True, help_text="The story that the turn tells.")


class DisputeSerializer(serializers.Serializer[Any]):
    step = IdField()
    text = serializers.CharField(max_length=2_000)


class SealedOrder(DuelView):
    actions = {"GET": Can.FIGHT, "PUT": Can.FIGHT, "DELETE": Can.FIGHT}
    finders = {"duel": find_bare_duel}
    activity = "orders"

    @extend_schema(responses=DeskSerializer)
    def get(self, request: Request, duel: Duel) -> Response:
        """What is asked of you, your draft, and your sealed order."""
        desk = Desk(duel, seat_of(request, duel))
        plans = teammates_plans(desk)
        answer = {
            "step": duel.next_step,
            "is_asked": desk.is_asked,
            "form": desk.rules.form if desk.is_asked else None,
            "default_order": duel.game.default_order(desk.view) if desk.is_asked else None,
            "draft": desk.draft.content if desk.draft else None,
            "sealed": desk.sealed,
            "entropy": desk.seat.entropy,
            "plans": [{"seat": seat.name, "facts": plan.facts} for seat, plan in plans],
        }
        return Response(DeskSerializer(answer).data)

    @extend_schema(request=SealSerializer, responses=ReceiptSerializer)
    def put(self, request: Request, duel: Duel) -> Response:
        """Seal an order, or change it, until the last one is in.

        The same order for the same step gives the same receipt, even after it has been played.
        """
        sent = self.validated(SealSerializer)
        order = sealing.seal_order(
            seat=seat_of(request, duel),
            step=sent["step"],
            content=sent["order"],
            by=visitor_of(request).user,
            entropy=sent["entropy"],
            origin=drafts.Origin(sent["step"], tab=drafts.API_TAB),
        )
        return Response(ReceiptSerializer(order).data)

    @extend_schema(parameters=[WithdrawalSerializer], responses={204: None})
    def delete(self, request: Request, duel: Duel) -> Response:
        """Withdraw your order. It becomes your draft."""
        sent = self.validated(WithdrawalSerializer, request.query_params)
        sealing.withdraw_order(seat=seat_of(request, duel), **sent)
        return Response(status=status.HTTP_204_NO_CONTENT)


class DraftOrder(DuelView):
    actions = {"PUT": Can.FIGHT}
    finders = {"duel": find_bare_duel}
    activity = "orders"

    @extend_schema(request=OrderSerializer, responses=AppraisalSerializer)
    def put(self, request: Request, duel: Duel) -> Response:
        """Save a draft, legal or not, and hear what the rules make of it."""
        sent = self.validated(OrderSerializer)
        desk = Desk(duel, seat_of(request, duel))
        sealing.check_is_asked(duel, desk.seat, sent["step"])
        whole = {"prose": ""} | sent["order"]
        drafts.save_draft(seat=desk.seat, step=sent["step"], order=whole, tab=drafts.API_TAB)
        return Response(AppraisalSerializer(desk.rules.appraise(sent["order"])).data)


class TurnReading(DuelView):
    actions = {"POST": Can.FIGHT}

    @extend_schema(request=TurnSerializer, responses=TurnReadingSerializer)
    def post(self, request: Request, duel: Duel) -> Response:
        """Read a pasted turn as an order. Nothing is saved."""
        desk = Desk(duel, seat_of(request, duel))
        sealing.check_is_asked(duel, desk.seat, duel.next_step)
        return Response(
            TurnReadingSerializer(desk.rules.read_turn(**self.validated(TurnSerializer))).data
        )


class ConcessionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(
        max_length=MAX_PROSE_LENGTH, allow_blank=True, default="", help_text="How you yield."
    )


class Concession(DuelView):
    actions = {"POST": Can.FIGHT}

    @extend_schema(request=ConcessionSerializer, responses=SnapshotSerializer)
    def post(self, request: Request, duel: Duel) -> Response:
        words = self.validated(ConcessionSerializer)
        narrating.concede(seat=seat_of(request, duel), by=visitor_of(request), **words)
        return self.snapshot(duel)


class Disputes(DuelView):
    actions = {"POST": Can.FIGHT}

    @extend_schema(request=DisputeSerializer, responses={201: SnapshotSerializer})
    def post(self, request: Request, duel: Duel) -> Response:
        """Call the storyteller about a step."""
        disputes.raise_dispute(seat=seat_of(request, duel), **self.validated(DisputeSerializer))
        return self.snapshot(duel, status.HTTP_201_CREATED)
