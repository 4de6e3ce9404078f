"""Ratings and records, worked out from the duels themselves, so a correction shows at once."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from django.core.cache import cache
from django.db.models import Count, Max, QuerySet, Sum

from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel, Seat
from arbiter.sheets.models import Sheet
from arbiter.tournaments.models import Entry
from arbiter.tournaments.pairing.ratings import Party, Rating, rate

PROVISIONAL_DUELS = 5
CACHE_SECONDS = 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Record:
    rating: Rating
    won: int
    drawn: int
    lost: int

    @property
    def is_provisional(self) -> bool:
        return self.won + self.drawn + self.lost < PROVISIONAL_DUELS


@dataclass(frozen=True, slots=True)
class Rung:
    place: int
    sheet: Sheet
    record: Record


def ladder_of(*, chronicle: Chronicle, system: str) -> list[Rung]:
    records = records_in(chronicle=chronicle, system=system)
    sheets = chronicle.sheets.filter(system=system).select_related("owner")
    rated = [sheet for sheet in sheets.defer("data", "approved") if sheet.pk in records]
    rated.sort(key=lambda sheet: -records[sheet.pk].rating.points)
    return [Rung(place, sheet, records[sheet.pk]) for place, sheet in enumerate(rated, start=1)]


def records_in(*, chronicle: Chronicle, system: str) -> dict[int, Record]:
    """Each character's wins, losses and draws, by sheet id."""
    duels = rated_duels(chronicle=chronicle, system=system)
    state = duels.aggregate(count=Count("pk"), ids=Sum("pk"), changed=Max("changed_at"))
    if not state["count"]:
        return {}
    version = f"{state['count']}:{state['ids']}:{state['changed'].timestamp()}"
    key = f"ladder:{chronicle.pk}:{system}:{version}"
    return cache.get_or_set(key, lambda: _records(duels), CACHE_SECONDS) or {}


def rated_duels(*, chronicle: Chronicle, system: str) -> QuerySet[Duel]:
    """The duels that count on a chronicle's ladder.

    Those that all who may see the ladder may watch, so that it gives no result away.
    """
    open_to_all = [Duel.Visibility.PUBLIC, *[Duel.Visibility.UNLISTED] * (not chronicle.is_public)]
    return fair_results(chronicle).filter(system=system, visibility__in=open_to_all)


def fair_results(chronicle: Chronicle) -> QuerySet[Duel]:
    """The finished duels that count on a ladder if its readers may watch them."""
    over = chronicle.duels.filter(status=Duel.Status.OVER, is_rated=True)
    return over.exclude(seats__bot__gt="").exclude(bout__is_set_aside=True)


def tournament_entries_of(sheet: Sheet) -> QuerySet[Entry]:
    entries = Entry.objects.filter(members__sheet=sheet, seed__isnull=False)
    return entries.select_related("tournament").order_by("-tournament")


def _records(duels: QuerySet[Duel]) -> dict[int, Record]:
    fought = list(_parties(duels))
    tally = Counter(
        (character, party.has_won if any(each.has_won for each in parties) else None)
        for parties in fought
        for party in parties
        for character in party.characters
    )
    return {
        sheet: Record(rating, tally[sheet, True], tally[sheet, None], tally[sheet, False])
        for sheet, rating in rate(fought).items()
    }


def _parties(duels: QuerySet[Duel]) -> Iterator[tuple[Party, ...]]:
    winners = {
        pk: outcome["winners"] for pk, outcome in duels.values_list("pk", "outcome") if outcome
    }
    seats = Seat.objects.filter(duel__in=duels).order_by("duel__ended_at", "duel", "pk")
    for duel, seated in groupby(seats.defer("sheet_data"), key=lambda seat: seat.duel_id):
        sides = defaultdict(list)
        for seat in seated:
            sides[seat.team or seat.name].append(seat)
        if len(sides) > 1 and duel in winners:
            yield tuple(
                Party(
                    # Someone without a sheet is rated as a newcomer, for this one duel.
                    tuple(seat.sheet_id or -seat.pk for seat in side),
                    has_won=any(seat.name in winners[duel] for seat in side),
                )
                for side in sides.values()
            )
