"""Following a duel or a tournament. Access is checked for each notice, so both end together."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.duels.models import Duel
from arbiter.notices.models import Follow, Kind
from arbiter.notices.services import notify, retract
from arbiter.permissions import Can, may
from arbiter.visitors import Visitor


def follow_duel(*, user: User, duel: Duel) -> None:
    key = duel.link_key if duel.was_found_by_link else ""
    user.follows.update_or_create(duel=duel, defaults={"link_key": key})


def follow_tournament(*, user: User, tournament_id: int) -> None:
    user.follows.get_or_create(tournament_id=tournament_id)


def unfollow(*, user: User, **subject: Any) -> None:
    """Stop following a `duel` or a `tournament`, and drop what has yet to be sent about it."""
    for follow in user.follows.filter(**subject):
        retract(_topic(follow), users=[user.pk])
        follow.delete()


def followed_by(user: User) -> list[Follow]:
    """What the user follows and may still see."""
    visitor = Visitor(user)
    return [each for each in _loaded(user.follows.all()) if _has_access(visitor, each)]


def follows_of(duel: Duel) -> QuerySet[Follow]:
    """Those who follow the duel and, once it is over, those who follow its tournament."""
    which = Q(duel=duel)
    if duel.status == Duel.Status.OVER:
        which |= Q(tournament__bouts__duel=duel)
    return Follow.objects.filter(which).distinct()


def tell_duel_followers(*, duel_id: int) -> None:
    """Say how the duel stands now, in place of what was said before. Duelists know already."""
    duel = Duel.objects.with_seats().filter(pk=duel_id).first()
    if duel is None:
        return
    text, told = _news_of(duel), {seat.player_id for seat in duel.seats.all()}
    for follow in _loaded(follows_of(duel)):
        visitor, duel.offered_key = Visitor(follow.user), follow.link_key
        if follow.user_id in told or not _has_access(visitor, follow):
            continue
        if may(visitor, Can.WATCH, duel):
            told.add(follow.user_id)
            address = duel.shared_address if duel.was_found_by_link else duel.pk
            url, topic = reverse("duels:duel", args=[address]), _topic(Follow(duel=duel))
            key = f"{topic}{duel.shown} {duel.status}"
            notify([follow.user], Kind.FOLLOWED, key, text, url, duel=duel, replaces=topic)


def tell_tournament_followers(
    *, tournament_id: int, occasion: str, text: str, but: Iterable[int | None] = ()
) -> None:
    """`but` are the ids of users who have been told as entrants."""
    follows = Follow.objects.filter(tournament=tournament_id)
    for follow in _loaded(follows.exclude(user__in=[pk for pk in but if pk])):
        if _has_access(Visitor(follow.user), follow):
            topic, url = _topic(follow), follow.subject.get_absolute_url()
            notify([follow.user], Kind.FOLLOWED, topic + occasion, text, url, replaces=topic)


def take_back_tournament_news(*, tournament_id: int, occasion: str) -> None:
    if follows := list(Follow.objects.filter(tournament=tournament_id)):
        retract(_topic(follows[0]) + occasion, users=[each.user_id for each in follows])


def _loaded(follows: QuerySet[Follow]) -> QuerySet[Follow]:
    return follows.select_related("user", "duel", "tournament__chronicle")


def _has_access(visitor: Visitor, follow: Follow) -> bool:
    if follow.duel is None:
        return may(visitor, Can.VISIT, follow.tournament)
    follow.duel.offered_key = follow.link_key
    return may(visitor, Can.WATCH, follow.duel)


def _topic(follow: Follow) -> str:
    if follow.duel_id:
        return f"duel {follow.duel_id} followed "
    return f"tournament {follow.tournament_id} followed "


def _news_of(duel: Duel) -> str:
    if duel.status == Duel.Status.CALLED_OFF:
        return _("%(duel)s is called off.") % {"duel": duel}
    if duel.outcome is None:
        title = duel.steps.values_list("title", flat=True).get(number=duel.shown)
        return _("New in %(duel)s: %(title)s.") % {"duel": duel, "title": title}
    words = {"duel": duel, "winners": ", ".join(duel.outcome["winners"])}
    if words["winners"]:
        return _("%(duel)s is over: victory to %(winners)s.") % words
    return _("%(duel)s is over: a draw.") % words
