"""Tells entrants, and storytellers, what they would not learn from their own duels."""

from collections.abc import Collection, Iterable

from django.urls import reverse
from django.utils.translation import gettext as _

from arbiter.chronicles.models import STORYTELLING_ROLES
from arbiter.keys import hash_of, new_key
from arbiter.notices.following import take_back_tournament_news, tell_tournament_followers
from arbiter.notices.models import Kind, Notice
from arbiter.notices.services import notify, retract
from arbiter.tournaments.models import Entry, Tournament
from arbiter.tournaments.selectors.news import news_of
from arbiter.tournaments.selectors.progress import Progress


def tell(tournament: Tournament, entries: Iterable[Entry], occasion: str, text: str) -> None:
    """Send entrants a notice, once for each `occasion`."""
    key, url = f"{tournament.topic}:{occasion}", tournament.get_absolute_url()
    notify(_players(tournament, entries), Kind.TOURNAMENT, key, f"{tournament}: {text}", url)


def take_back(
    tournament: Tournament, occasion: str, entries: Iterable[Entry] | None = None
) -> None:
    """Retract the notices of every occasion whose name begins so."""
    users = None if entries is None else _players(tournament, entries)
    retract(f"{tournament.topic}:{occasion}", users=users)


def tell_status(tournament: Tournament, entry: Entry, text: str) -> None:
    """Tell an entry that it is in or out, in place of what it was last told about that."""
    take_back(tournament, "status:", [entry])
    tell(tournament, [entry], f"status:{new_key()}", text)


def tell_all(tournament: Tournament, entries: Collection[Entry], occasion: str, text: str) -> None:
    """Send public news to entrants, and to those who follow the tournament."""
    tell(tournament, entries, occasion, text)
    told, news = _players(tournament, entries), f"{tournament}: {text}"
    tell_tournament_followers(tournament_id=tournament.pk, occasion=occasion, text=news, but=told)


def call_storytellers(tournament: Tournament, occasion: str, text: str) -> None:
    key = f"{tournament.topic}:{occasion}"
    url = reverse("admin:tournaments_tournament_desk", args=[tournament.pk])
    notify(_storytellers(tournament), Kind.STORYTELLER, key, f"{tournament}: {text}", url)


def update_news(progress: Progress) -> None:
    """Send the news that has become true, and retract what has ceased to be."""
    tournament = progress.tournament
    prefix = f"{tournament.topic}:news:"
    users = [*_players(tournament, progress.entries.values()), *_storytellers(tournament)]
    sent = Notice.objects.filter(user__in=users, key__startswith=prefix, is_outdated=False)
    told = {key.split(":")[2] for key in sent.values_list("key", flat=True)}
    news = {hash_of(f"{[e.pk for e in n.entries]}{n.text}")[:20]: n for n in news_of(progress)}
    retract(*(f"{prefix}{digest}:" for digest in told - news.keys()), users=users)
    for digest, each in news.items():
        if digest not in told:
            occasion = f"news:{digest}:{tournament.revision}"
            if each.ends_their_run:
                take_back(tournament, "status:", each.entries)
            if each.entries:
                tell(tournament, each.entries, occasion, each.text)
            else:
                call_storytellers(tournament, occasion, each.text)
    _tell_followers_of_champion(progress)


def call_to_check_in(*, tournament: Tournament) -> None:
    awaited = tournament.entries.filter(status=Entry.Status.ENTERED, has_checked_in=False)
    tell(tournament, awaited, "check-in", _("Check-in is open. Check in to keep your place."))


def _tell_followers_of_champion(progress: Progress) -> None:
    tournament, champion = progress.tournament, progress.champion
    if champion is None:
        take_back_tournament_news(tournament_id=tournament.pk, occasion="champion")
        return
    tell_tournament_followers(
        tournament_id=tournament.pk,
        occasion=f"champion {champion.pk}",
        text=f"{tournament}: " + _("%(name)s is the champion.") % {"name": champion},
        but=_players(tournament, progress.field),
    )


def _players(tournament: Tournament, entries: Iterable[Entry]) -> list[int]:
    members = tournament.members.filter(entry__in=entries).exclude(player=None)
    return list(members.values_list("player", flat=True))


def _storytellers(tournament: Tournament) -> list[int]:
    members = tournament.chronicle.memberships.filter(role__in=STORYTELLING_ROLES)
    return list(members.values_list("user", flat=True))
