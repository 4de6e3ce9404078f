"""A player's call for the storyteller, and its answer."""

from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.duels import signals
from arbiter.duels.models import Dispute, Seat
from arbiter.duels.selectors.listings import ruling_storytellers
from arbiter.duels.services.locking import announce, locked, mark_changed
from arbiter.duels.services.ruling import make_ruling
from rules.core.refusals import Refused
from rules.core.rulings import Remark


def raise_dispute(*, seat: Seat, step: int, text: str) -> Dispute:
    with locked(seat.duel_id) as duel:
        disputed = duel.steps.filter(number=step, number__lte=duel.shown).first()
        if disputed is None:
            raise Refused(_("There is no such step."), field="step")
        if seat.disputes.filter(step=disputed, settled_at=None).exists():
            raise Refused(_("You have already called the storyteller about this step."))
        dispute = seat.disputes.create(step=disputed, text=text)
        if ruling_storytellers(duel):
            note = _("%(seat)s disputes “%(step)s” and has called the storyteller.")
        else:
            note = _("%(seat)s disputes “%(step)s”. No storyteller stands outside this duel.")
        duel.notes.create(text=note % {"seat": seat, "step": disputed})
        mark_changed(duel)
        announce(duel, signals.dispute_raised, dispute=dispute)
    return dispute


def settle_dispute(*, dispute: Dispute, by: User, answer: str) -> None:
    """Close a dispute with the storyteller's answer, which goes into the public log."""
    with locked(dispute.seat.duel_id) as duel:
        close_dispute(dispute=dispute, by=by, answer=answer)
        make_ruling(duel=duel, ruling=Remark(reason=answer, by=str(by)))


def close_dispute(*, dispute: Dispute, by: User, answer: str = "") -> None:
    """Mark a dispute as settled. There is no `answer` here if it was whispered."""
    with locked(dispute.seat.duel_id) as duel:
        waiting = Dispute.objects.filter(pk=dispute.pk, settled_at=None)
        if not waiting.update(settled_at=timezone.now(), settled_by=by):
            raise Refused(_("This dispute has been settled already."))
        dispute.refresh_from_db(fields=["settled_at", "settled_by"])
        note = _("%(by)s has answered %(seat)s's dispute of “%(step)s”.")
        duel.notes.create(text=note % {"by": by, "seat": dispute.seat, "step": dispute.step})
        mark_changed(duel)
        announce(duel, signals.dispute_settled, dispute=dispute, answer=answer)
