"""What the arena and a player's page show: public duels of listed chronicles, and no more.

Every query here starts from `listed_chronicles`, and is the same for members as for strangers.
"""

from collections import Counter
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, TextChoices
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from arbiter.accounts.blocks import kept_apart_from
from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle
from arbiter.clocks.models import Clock, Pace
from arbiter.duels.models import Duel, Seat
from arbiter.sheets.models import Sheet
from arbiter.tournaments.models import Tournament


class Speed(TextChoices):
    """The bands into which the arena sorts paces."""

    QUICK = "quick", _("Under 12 hours")
    DAILY = "daily", _("12 to 48 hours")
    SLOW = "slow", _("Over 48 hours")
    UNTIMED = "untimed", _("No deadline")


TIMINGS: dict[str, Q] = {
    Speed.QUICK: Q(hours__lt=12, time_of_day=None),
    Speed.DAILY: Q(hours__range=(12, 48))
    | (Q(time_of_day__isnull=False) & (Q(hours=None) | Q(hours__lte=48))),
    Speed.SLOW: Q(hours__gt=48),
    Speed.UNTIMED: Q(hours=None, time_of_day=None),
}


def listed_chronicles() -> QuerySet[Chronicle]:
    return Chronicle.objects.filter(is_listed=True, is_public=True)


def listed_duels(game: str = "", pace: str = "") -> QuerySet[Duel]:
    duels = Duel.objects.filter(
        _of_game(game), chronicle__in=listed_chronicles(), visibility=Duel.Visibility.PUBLIC
    )
    if pace:
        duels = duels.filter(clock__in=Clock.objects.filter(TIMINGS[pace]))
    return duels.with_seats().select_related("chronicle", "challenger", "clock")


def open_challenges(reader: User | None, game: str = "", pace: str = "") -> QuerySet[Duel]:
    """Those with a free seat, less any that a block keeps the reader out of."""
    seats = Seat.objects.filter(duel=OuterRef("pk"))
    apart = kept_apart_from(reader) if reader else set()
    return listed_duels(game, pace).filter(
        Exists(seats.filter(player=None, name="")),
        ~Exists(seats.filter(player__in=apart)),
        ~Q(challenger__in=apart),
        status=Duel.Status.CHALLENGE,
        challenger__is_active=True,
    )


def duels_under_way(game: str = "", pace: str = "") -> QuerySet[Duel]:
    return listed_duels(game, pace).filter(status=Duel.Status.RUNNING)


def open_tournaments(game: str = "", pace: str = "") -> QuerySet[Any]:
    """Those that players can sign up for. One with no pace of its own has its chronicle's."""
    in_time = Q(status=Tournament.Status.GATHERING) | Q(
        status=Tournament.Status.RUNNING, takes_late_entries=True
    )
    usual = Pace.objects.filter(chronicle=OuterRef("chronicle"), is_usual=True).values("pk")
    tournaments = (
        Tournament.objects.filter(in_time, _of_game(game), chronicle__in=listed_chronicles())
        .exclude(sign_up=Tournament.SignUp.CLOSED)
        .select_related("chronicle")
        .alias(pace_used=Coalesce("pace_id", Subquery(usual[:1]), output_field=Pace._meta.pk))
    )
    if not pace:
        return tournaments
    matches = Q(pace_used__in=Pace.objects.filter(TIMINGS[pace]).values("pk"))
    return tournaments.filter(matches | Q(pace_used=None) if pace == Speed.UNTIMED else matches)


def characters_of(player: User) -> QuerySet[Sheet]:
    approved = player.sheets.filter(chronicle__in=listed_chronicles(), approved__isnull=False)
    return approved.select_related("chronicle")


def duels_of(player: User) -> QuerySet[Duel]:
    begun = listed_duels().filter(status__in=[Duel.Status.RUNNING, Duel.Status.OVER])
    return begun.filter(pk__in=player.seats.values("duel"))


def record_of(player: User) -> Counter[str]:
    """How many of the player's rated duels they "won", "drew" and "lost"."""
    counted = duels_of(player).filter(status=Duel.Status.OVER, is_rated=True)
    seats = player.seats.filter(duel__in=counted, is_npc=False)
    results = {
        duel: "won" if name in outcome["winners"] else "lost" if outcome["winners"] else "drew"
        for duel, name, outcome in seats.values_list("duel", "name", "duel__outcome")
        if outcome
    }
    return Counter(results.values())


def _of_game(game: str) -> Q:
    """A family, such as "house", stands for every game that was designed in it."""
    return Q(system=game) | Q(system__startswith=f"{game}-") if game else Q()
