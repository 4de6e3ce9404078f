"""What a player can do with tournaments."""

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from arbiter.api import tournament_serializers as serializers
from arbiter.api.base import GuardedView, paged
from arbiter.chronicles.models import Chronicle
from arbiter.pages.rulebooks import game_or_404
from arbiter.permissions import Can
from arbiter.tournaments.models import Tournament
from arbiter.tournaments.selectors.ladders import ladder_of
from arbiter.tournaments.selectors.progress import progress_of
from arbiter.tournaments.selectors.sections import sections_of
from arbiter.tournaments.services import amending, entering
from arbiter.visitors import user_of
from rules.core.refusals import Refused


class Tournaments(GuardedView):
    actions = {"GET": Can.VISIT}
    finders = {"chronicle": Chronicle}

    @paged(serializers.TournamentSerializer)
    def get(self, request: Request, chronicle: Chronicle) -> Response:
        return self.page_of(chronicle.tournaments.all(), serializers.TournamentSerializer)


class OneTournament(GuardedView):
    actions = {"GET": Can.VISIT}
    finders = {"tournament": Tournament}

    @extend_schema(responses=serializers.DrawSerializer)
    def get(self, request: Request, tournament: Tournament) -> Response:
        progress = progress_of(tournament)
        draw = {
            "tournament": tournament,
            "entrants": progress.field,
            "stages": sections_of(progress),
        }
        return Response(serializers.DrawSerializer(draw).data)


class OwnEntry(GuardedView):
    actions = {"GET": Can.PLAY, "POST": Can.PLAY, "DELETE": Can.PLAY}
    finders = {"tournament": Tournament}

    @extend_schema(responses=serializers.EntrantSerializer)
    def get(self, request: Request, tournament: Tournament) -> Response:
        entry = tournament.entries.filter(members__player=user_of(request)).first()
        if entry is None:
            raise Http404
        return Response(serializers.EntrantSerializer(entry).data)

    @extend_schema(
        request=serializers.SignUpSerializer, responses={201: serializers.EntrantSerializer}
    )
    def post(self, request: Request, tournament: Tournament) -> Response:
        """Sign up."""
        player, answers = user_of(request), self.validated(serializers.SignUpSerializer)
        sheet = player.sheets.filter(pk=answers.pop("sheet")).first()
        if sheet is None:
            raise Refused(_("Choose one of your own characters."), field="sheet")
        entry = entering.sign_up(tournament=tournament, player=player, sheet=sheet, **answers)
        return Response(serializers.EntrantSerializer(entry).data, status.HTTP_201_CREATED)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament: Tournament) -> Response:
        """Withdraw. After the start, this forfeits every match that is left."""
        amending.withdraw(tournament=tournament, player=user_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class CheckIn(GuardedView):
    actions = {"POST": Can.PLAY}
    finders = {"tournament": Tournament}

    @extend_schema(request=None, responses=serializers.EntrantSerializer)
    def post(self, request: Request, tournament: Tournament) -> Response:
        entry = entering.check_in(tournament=tournament, player=user_of(request))
        return Response(serializers.EntrantSerializer(entry).data)


class Ladder(GuardedView):
    actions = {"GET": Can.VISIT}
    finders = {"chronicle": Chronicle}

    @extend_schema(responses=serializers.RungSerializer(many=True))
    def get(self, request: Request, chronicle: Chronicle, system: str) -> Response:
        is_known = any(game.id == system for game in chronicle.games(with_retired=True))
        system = system if is_known else game_or_404(system, chronicle).id
        rungs = ladder_of(chronicle=chronicle, system=system)
        return Response(serializers.RungSerializer(rungs, many=True).data)
