"""Notices for a duel's judges and voters, and for the duelists who wait for them."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.duels import signals
from arbiter.duels.models import Duel, SealedBallot, Step
from arbiter.duels.selectors.juries import jury_of
from arbiter.notices.duels import AWAITS, THIS_STEP, key_of, take_back, tell
from arbiter.notices.models import Kind
from arbiter.notices.services import notify


@receiver(signals.ballots_wanted)
def ballots_wanted(duel: Duel, **kwargs: Any) -> None:
    if (jury := jury_of(duel)) is None:
        return
    hearing, words = jury.hearing, {"duel": duel}
    occasion = f"{AWAITS}ballot {hearing.step} {'late' if hearing.is_overdue else 'due'}"
    take_back(duel, AWAITS, THIS_STEP, but=occasion)
    if hearing.is_overdue:
        to_judges = _("No judge has decided %(duel)s in time. Your ballot would settle it.")
        to_duelists = _("No judge has decided %(duel)s in time. You can give them a last call.")
    else:
        to_judges = _("%(duel)s is written, and your ballot is wanted.")
        to_duelists = _("%(duel)s is written, and awaits its verdict.")
    due_at = None if hearing.is_overdue else hearing.closes_at
    key, url = key_of(duel, occasion), reverse("duels:ballot", args=[duel.pk])
    notify(jury.judges, Kind.BALLOT, key, to_judges % words, url, due_at=due_at, duel=duel)
    if not hearing.is_overdue:
        text = _("%(duel)s is written, and you have a vote on who won.") % words
        notify(jury.voters, Kind.VOTE, key, text, url, due_at=due_at, duel=duel)
    page = reverse("duels:verdict", args=[duel.pk])
    tell(duel, duel.seats.all(), Kind.RESULT, occasion, to_duelists % words, url=page)


@receiver(signals.ballot_sealed)
def ballot_sealed(duel: Duel, author: User, **kwargs: Any) -> None:
    # A tie may have opened the next hearing already, whose notices must stay.
    if (jury := jury_of(duel)) and author not in jury.awaited:
        take_back(duel, AWAITS, users=[author.pk])


@receiver(signals.steps_shown)
def ballots_opened(duel: Duel, steps: Sequence[Step], **kwargs: Any) -> None:
    """The judges and voters hear the verdict, since it may come days after they sealed."""
    step = steps[-1]
    if step.outcome and step.ruling and step.ruling["do"] == "judgement":
        authors = SealedBallot.objects.filter(hearing__duel=duel).values_list("author", flat=True)
        text = _("The verdict on %(duel)s is out. %(reason)s")
        text %= {"duel": duel, "reason": step.outcome["reason"]}
        key, url = key_of(duel, f"result {step.number}"), reverse("duels:verdict", args=[duel.pk])
        notify(set(authors), Kind.RESULT, key, text, url, duel=duel)
