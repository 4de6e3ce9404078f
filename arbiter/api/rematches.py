"""Fighting a finished duel again."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api.duels import DuelView
from arbiter.duels.models import Duel
from arbiter.duels.serializers import SnapshotSerializer
from arbiter.duels.services.rematches import rematch
from arbiter.permissions import Can
from arbiter.visitors import user_of


class Rematch(DuelView):
    actions = {"POST": Can.ANSWER_CHALLENGE}
    writing_activity = "approaches"

    @extend_schema(request=None, responses=SnapshotSerializer)
    def post(self, request: Request, duel: Duel) -> Response:
        """Offer a rematch, or accept the one on offer. Every caller gets the same new duel."""
        return self.snapshot(rematch(duel=duel, player=user_of(request)))
