"""Finding a duel and watching it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django.utils.decorators import method_decorator
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.base import GuardedView, IdField, paged
from arbiter.costly import costly
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.duels.selectors.listings import duels_listed_for
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.serializers import DuelSummarySerializer, SnapshotSerializer, StepSerializer
from arbiter.duels.services.visibility import set_visibility
from arbiter.forums.selectors import places_for_unlisted
from arbiter.guards import Finder
from arbiter.permissions import Can
from arbiter.story.selectors.story import story_steps
from arbiter.visitors import visitor_of
from rules.core.refusals import Refused
from rules.core.script import write_script
from rules.core.spelling import find

STEPS_PER_ANSWER = 100


class DuelView(GuardedView):
    finders: ClassVar[Mapping[str, Finder]] = {"duel": find_duel}

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if duel := self.kwargs.get("duel"):
            self._choose_seat(request, duel)

    def _choose_seat(self, request: Request, duel: Duel) -> None:
        """Whoever plays several seats names one with `?seat=`, and must do so to act in it."""
        held = {seat.name: seat for seat in visitor_of(request).seats_in(duel)}
        is_acting = self.actions.get(str(request.method)) is Can.FIGHT
        if name := request.query_params.get("seat"):
            if not (found := find(name, held)):
                raise Refused(f"You do not play “{name}” in this duel.", field="seat")
            duel.chosen_seat_id = held[found].pk
        elif is_acting and len(held) > 1 and duel.chosen_seat_id is None:
            raise Refused(f"Say with ?seat= which you mean: {', '.join(held)}.", field="seat")

    def snapshot(self, duel: Duel, code: int = status.HTTP_200_OK) -> Response:
        """The duel as it stands now, for whoever asked."""
        duel = find_duel(duel.address)
        snapshot = Snapshot(duel, visitor_of(self.request).seat_in(duel))
        return Response(SnapshotSerializer(snapshot).data, code)


class DuelFilterSerializer(serializers.Serializer[Any]):
    chronicle = IdField(required=False)
    status = serializers.ChoiceField(Duel.Status.choices, required=False)
    mine = serializers.BooleanField(default=False, help_text="Only those in which you have a seat.")


class Duels(GuardedView):
    actions = {"GET": Can.BROWSE}

    @paged(DuelSummarySerializer, DuelFilterSerializer)
    def get(self, request: Request) -> Response:
        filters = self.validated(DuelFilterSerializer, request.query_params)
        visitor = visitor_of(request)
        duels = duels_listed_for(visitor.user)
        if filters.pop("mine"):
            duels = (
                duels.filter(pk__in=visitor.user.seats.values("duel"))
                if visitor.user
                else duels.none()
            )
        return self.page_of(duels.filter(**filters), DuelSummarySerializer)


class AudienceSerializer(serializers.Serializer[Any]):
    visibility = serializers.ChoiceField(Duel.Visibility.choices)
    spectators_may_talk = serializers.BooleanField(required=False)
    revoke_link = serializers.BooleanField(default=False)


@extend_schema_serializer(component_name="SceneWithWarnings")
class WarnedSnapshotSerializer(SnapshotSerializer):
    warnings = serializers.ListField(child=serializers.CharField())


class OneDuel(DuelView):
    actions = {"GET": Can.WATCH}

    @extend_schema(responses=SnapshotSerializer)
    def get(self, request: Request, duel: Duel) -> Response:
        return self.snapshot(duel)


class Audience(DuelView):
    actions = {"PUT": Can.ARRANGE}

    @extend_schema(request=AudienceSerializer, responses=WarnedSnapshotSerializer)
    def put(self, request: Request, duel: Duel) -> Response:
        """Choose who can watch. `warnings` says where a revoked link's successor will be posted."""
        chosen = self.validated(AudienceSerializer)
        duel = set_visibility(duel=duel, **chosen)
        is_renewed = chosen["revoke_link"] and duel.visibility == Duel.Visibility.UNLISTED
        places = places_for_unlisted(duel) if is_renewed else []
        response = self.snapshot(duel)
        response.data["warnings"] = [
            f"The next post to this chronicle's {place} will hold the new link." for place in places
        ]
        return response


class StepRangeSerializer(serializers.Serializer[Any]):
    first = serializers.IntegerField(min_value=0, max_value=1_000_000, default=0)


@method_decorator(costly, name="get")
class Steps(DuelView):
    actions = {"GET": Can.WATCH}

    @extend_schema(parameters=[StepRangeSerializer], responses=StepSerializer(many=True))
    def get(self, request: Request, duel: Duel) -> Response:
        """Up to 100 steps from `first` on, as you may see them, with their prose as corrected."""
        first = self.validated(StepRangeSerializer, request.query_params)["first"]
        seat = visitor_of(request).seat_in(duel)
        steps = story_steps(duel, seat, first=first, last=first + STEPS_PER_ANSWER - 1)
        return Response(StepSerializer(steps, many=True).data)


@method_decorator(costly, name="get")
class DuelScript(DuelView):
    actions = {"GET": Can.WATCH}
    activity = "replays"

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, duel: Duel) -> Response:
        """The duel as a script for `arbitrate`. While it runs, its secrets are left out."""
        if not duel.has_begun:
            raise NotFound("The duel has not begun.")
        return Response(write_script(script_of(duel)))
