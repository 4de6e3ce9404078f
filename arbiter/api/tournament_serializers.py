"""What the API takes and gives. Entrants are referred to by id."""

from typing import Any

from rest_framework import serializers

from arbiter.api.base import IdField
from arbiter.tournaments.models.entries import MAX_STAKE_LENGTH
from rules.core.setup import MAX_NAME_LENGTH


class SignUpSerializer(serializers.Serializer[Any]):
    sheet = IdField()
    team = serializers.CharField(max_length=MAX_NAME_LENGTH, allow_blank=True, default="")
    stake = serializers.CharField(max_length=MAX_STAKE_LENGTH, allow_blank=True, default="")


class EntrantMemberSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    sheet = serializers.IntegerField(source="sheet_id", allow_null=True)
    player = serializers.CharField(allow_null=True)


class EntrantSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    status = serializers.CharField(
        help_text="pending, declined, entered, absent, withdrawn or disqualified"
    )
    has_checked_in = serializers.BooleanField()
    stake = serializers.CharField()
    seed = serializers.IntegerField(allow_null=True)
    place = serializers.IntegerField(allow_null=True, help_text="Once the tournament is over.")
    members = EntrantMemberSerializer(many=True)


class TournamentSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    chronicle = serializers.IntegerField(source="chronicle_id")
    name = serializers.CharField()
    system = serializers.CharField()
    format = serializers.CharField(
        help_text="single_elimination, double_elimination, round_robin, swiss or groups"
    )
    status = serializers.CharField(help_text="gathering, running, over or called_off")
    is_signing_up = serializers.BooleanField()
    check_in_at = serializers.DateTimeField(allow_null=True)
    starts_at = serializers.DateTimeField(allow_null=True)


class PrizeSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    text = serializers.CharField()


class TournamentTermsSerializer(TournamentSerializer):
    description = serializers.CharField()
    team_size = serializers.IntegerField()
    draw_rule = serializers.CharField(help_text="replay, share or higher_seed")
    tie_breaks = serializers.ListField(
        source="plan.stated_tie_breaks", child=serializers.CharField()
    )
    stakes = serializers.CharField()
    prizes = PrizeSerializer(many=True)


class BoutSerializer(serializers.Serializer[Any]):
    duel = serializers.IntegerField(source="duel_id")
    is_decided = serializers.BooleanField()
    is_in_doubt = serializers.BooleanField(help_text="A storyteller has yet to confirm a change.")
    winner = serializers.IntegerField(source="winner_id", allow_null=True)


class MatchSerializer(serializers.Serializer[Any]):
    home = serializers.IntegerField(source="match.home.entrant", allow_null=True)
    away = serializers.IntegerField(source="match.away.entrant", allow_null=True)
    status = serializers.CharField(
        source="match.status", help_text="waiting, ready, played, walkover or bye"
    )
    best_of = serializers.IntegerField(source="match.best_of")
    score = serializers.ListField(source="match.score", child=serializers.IntegerField())
    winner = serializers.IntegerField(source="match.winner", allow_null=True)
    note = serializers.CharField()
    duels = BoutSerializer(source="bouts", many=True)


class TournamentRoundSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    matches = MatchSerializer(source="fixtures", many=True)


class StandingSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    entrant = serializers.IntegerField(source="entry.pk")
    won = serializers.IntegerField(source="standing.won")
    drawn = serializers.IntegerField(source="standing.drawn")
    lost = serializers.IntegerField(source="standing.lost")
    points = serializers.IntegerField(source="standing.points")
    figures = serializers.DictField(
        source="standing.figures", child=serializers.FloatField(), help_text="By tie-break."
    )
    goes_on = serializers.BooleanField(help_text="From its group, if the table stays as it is.")


class StageSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    standings = StandingSerializer(source="rows", many=True, help_text="None in a bracket.")
    rounds = TournamentRoundSerializer(many=True)


class DrawSerializer(serializers.Serializer[Any]):
    tournament = TournamentTermsSerializer()
    entrants = EntrantSerializer(many=True)
    stages = StageSerializer(many=True)


class RungSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    sheet = serializers.IntegerField(source="sheet.pk")
    name = serializers.CharField(source="sheet.name")
    rating = serializers.IntegerField(source="record.rating.points")
    is_provisional = serializers.BooleanField(source="record.is_provisional")
    won = serializers.IntegerField(source="record.won")
    drawn = serializers.IntegerField(source="record.drawn")
    lost = serializers.IntegerField(source="record.lost")
