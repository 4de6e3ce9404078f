"""Notices for whoever a duel cannot go on without."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _

from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.listings import ruling_storytellers
from arbiter.duels.selectors.ways_out import Wait
from arbiter.notices.duels import key_of
from arbiter.notices.last_calls import call_to, follow_last_calls
from arbiter.notices.models import Kind
from arbiter.notices.services import notify


@receiver(signals.last_call_given)
def last_call(duel: Duel, seats: Sequence[Seat | None], **kwargs: Any) -> None:
    wait, bench = Wait(duel), reverse("bench:bench", args=[duel.pk])
    for seat in seats:
        key = key_of(duel, f"{call_to(seat)}{duel.revision}")
        words = {"duel": duel, "seat": seat}
        about: dict[str, Any] = {"duel": duel, "due_at": wait.calls.get(seat)}
        if wait.jury:
            text = _("Last call: %(duel)s waits for your ballot, and may be decided without it.")
            judges = [each for each in wait.jury.awaited if each in wait.jury.judges]
            url = reverse("duels:ballot", args=[duel.pk])
            notify(judges or wait.jury.awaited, Kind.BALLOT, key, text % words, url, **about)
        elif seat is None:
            text = _("Last call: %(duel)s waits for you, and may then go on without you.")
            notify(wait.storytellers, Kind.STORYTELLER, key, text % words, bench, **about)
        elif seat.player_id:
            text = _("Last call: make your move in %(duel)s, or %(seat)s may forfeit.")
            url = reverse("duels:duel", args=[duel.pk])
            notify([seat.player_id], Kind.REMINDER, key, text % words, url, **about)
        else:  # a guest gets no notices, but a storyteller may be able to reach them
            text = _("%(seat)s has had a last call in %(duel)s, and needs an order or a player.")
            users = ruling_storytellers(duel)
            notify(users, Kind.STORYTELLER, key, text % words, bench, **about)


@receiver([signals.clock_changed, signals.seat_changed_hands])
def perhaps_ended(duel: Duel, **kwargs: Any) -> None:
    follow_last_calls(duel)
