"""Saving a seat's draft. Nothing here takes the duel's lock or runs the rules.

The last save wins the form. Whatever that would wipe out, and whatever comes too late, becomes
a `KeptDraft`, which its author can put back.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arbiter.duels.models import Draft, Duel, KeptDraft, Order, Seat
from arbiter.duels.models.drafts import BaseDraft, without_prose
from arbiter.keys import new_key
from rules.core.codec import Json

MAX_KEPT_DRAFTS = 20  # for each holder of a seat; then the oldest goes
API_TAB = "api"  # A program writes over its own work, but words typed on a page are kept.

Reason = KeptDraft.Reason


@dataclass(frozen=True)
class Origin:
    """What a page had seen when it sent something: the step, the seal and the draft's version."""

    step: int
    seal: str = ""
    version: str = ""
    tab: str = ""

    @property
    def has_seen(self) -> Q:
        """Matches the draft if this page may write over it."""
        return Q(version=self.version) | Q(tab=self.tab) if self.tab else Q(version=self.version)


class Outcome(StrEnum):
    SAVED = "saved"
    CONFLICT = "conflict"  # saved, over a draft that the page had not seen
    STALE = "stale"  # the step, the seal or the holder has changed, so the words are only kept


@dataclass(frozen=True)
class Saved:
    outcome: Outcome
    version: str = ""


def save_from_page(*, duel: Duel, seat: Seat, origin: Origin, **parts: Any) -> Saved:
    """Save `prose`, or `typed` and `order`, or all three. As a rule that is one write."""
    stamp: Json = {"version": new_key(), "tab": origin.tab, "saved_at": timezone.now()}
    seen = Draft.objects.of(seat).filter(origin.has_seen)
    written_for = {"step": origin.step, "seal": origin.seal}
    if not (duel.is_asking_for(origin.step) and seat.is_asked and origin.seal == _seal_of(seat)):
        if not seen.filter(**written_for).update(**parts, **stamp):
            _keep_late(seat, origin, parts)
        return Saved(Outcome.STALE)
    # Only a look at the whole form makes an order that was written for an earlier step current.
    changes: Json = parts | stamp | (written_for if "order" in parts else {})
    if seen.update(**changes):
        return Saved(Outcome.SAVED, changes["version"])
    return _save_over_unseen(seat, origin, changes)


def save_draft(*, seat: Seat, step: int, order: Json, tab: str = "") -> None:
    """Put an order in the seat's form, legal or not. Without `prose`, the form keeps its own."""
    changes = {"step": step, "seal": _seal_of(seat), "order": without_prose(order), "typed": None}
    if isinstance(order.get("prose"), str):
        changes["prose"] = order["prose"]
    with transaction.atomic():
        draft = _locked_draft(seat, Origin(step))
        is_own = bool(tab) and tab == draft.tab
        _overwrite(draft, changes | {"tab": tab}, None if is_own else Reason.REPLACED)


def put_back(*, seat: Seat, step: int, kept_id: int) -> None:
    """Put kept work in the form. What was there is kept in its turn."""
    with transaction.atomic():
        draft = _locked_draft(seat, Origin(step, _seal_of(seat)))
        if kept := KeptDraft.objects.of(seat).filter(pk=kept_id).first():
            kept.delete()
            changes: Json = {"prose": kept.prose} if kept.prose else {}
            if kept.has_fields:
                # It keeps its own step, so that a deadline never plays it before it is looked over.
                changes |= {"step": kept.step, "typed": kept.typed, "order": kept.order}
            _overwrite(draft, changes | {"seal": _seal_of(seat), "tab": ""}, Reason.REPLACED)


def discard(*, seat: Seat, kept_id: int) -> None:
    KeptDraft.objects.of(seat).filter(pk=kept_id).delete()


def keep(*, seat: Seat, step: int, reason: Reason, **parts: Any) -> None:
    """Put `prose`, `typed` or `order` aside for the seat's holder."""
    _add_kept(KeptDraft.written_in(seat, step=step, reason=reason, **parts))


def keep_order(order: Order, reason: Reason) -> None:
    """Put an order that was sealed aside for the seat's holder."""
    parts = {"order": without_prose(order.content), "prose": order.content.get("prose") or ""}
    keep(seat=order.seat, step=order.step, reason=reason, **parts)


def clear_draft(seat: Seat, *, sealed: Json | None = None, origin: Origin | None = None) -> None:
    """Empty the form. Words that were neither sealed nor seen by the sealing page are kept."""
    drafts = Draft.objects.filter(seat=seat)
    if origin and drafts.filter(origin.has_seen).delete()[0]:
        return
    for draft in drafts.select_for_update():
        if draft.has_words_missing_from(sealed):
            _keep_copy(draft, Reason.CONFLICT if origin else Reason.LATE)
        draft.delete()


def put_draft_aside(seat: Seat, reason: Reason) -> None:
    """Empty the form, and keep whatever it held."""
    drafts = Draft.objects.filter(seat=seat)
    for draft in drafts:
        if draft.prose or draft.has_fields:
            _keep_copy(draft, reason)
    drafts.delete()


def give_back(order: Order, *, step: int) -> None:
    """Make an order that is no longer sealed the draft. It is kept beside a newer one."""
    with transaction.atomic():
        draft = _locked_draft(order.seat, Origin(step, order.commitment))
        changes: Json = {"seal": "", "tab": ""}
        prose = order.content.get("prose") or ""
        if not draft.has_fields:
            changes |= {"step": step, "order": without_prose(order.content)}
        if not draft.prose:
            changes["prose"] = prose
        elif prose not in draft.prose:
            keep_order(order, Reason.REPLACED)
        _overwrite(draft, changes, None)


def _seal_of(seat: Seat) -> str:
    return seat.orders.sealed().values_list("commitment", flat=True).first() or ""


@transaction.atomic
def _save_over_unseen(seat: Seat, origin: Origin, changes: Json) -> Saved:
    """Save a step's first draft, or one from a page that has not seen the latest."""
    if not Seat.objects.filter(
        pk=seat.pk, player=seat.player_id, guest_key_hash=seat.guest_key_hash
    ).exists():
        _keep_late(seat, origin, changes)
        return Saved(Outcome.STALE)
    draft = _locked_draft(seat, origin)
    outcome = Outcome.CONFLICT if draft.version else Outcome.SAVED
    _overwrite(draft, changes, Reason.CONFLICT)
    return Saved(outcome, draft.version)


def _locked_draft(seat: Seat, origin: Origin) -> Draft:
    """The holder's draft, made blank if there is none. Call it in a transaction."""
    blank = Draft.written_in(seat, step=origin.step, seal=origin.seal)
    Draft.objects.bulk_create([blank], ignore_conflicts=True)
    draft = Draft.objects.select_for_update().filter(seat=seat).first()
    if draft and (draft.author_id, draft.guest_key_hash) == (seat.player_id, seat.guest_key_hash):
        return draft
    clear_draft(seat)  # an earlier holder's, saved just as the seat changed hands
    return blank


def _overwrite(draft: Draft, changes: Json, reason: Reason | None) -> None:
    """Change a locked draft. With a `reason`, words that this wipes out are kept."""
    lost = KeptDraft(prose=draft.prose if "prose" in changes else "")
    if "order" in changes:
        lost.typed, lost.order = draft.typed, draft.order
    if reason and lost.has_words_missing_from(changes):
        _keep_copy(draft, reason)
    for name, value in ({"version": new_key()} | changes).items():
        setattr(draft, name, value)
    draft.save()


def _keep_late(seat: Seat, origin: Origin, parts: Json) -> None:
    written = {name: parts[name] for name in ("prose", "typed", "order") if name in parts}
    late = KeptDraft.written_in(seat, step=origin.step, reason=Reason.LATE, **written)
    sealed = seat.orders.filter(step=origin.step, withdrawn_at=None, sealed_by=seat.player_id)
    if late.has_words_missing_from(*sealed.values_list("content", flat=True)):
        _add_kept(late)


def _keep_copy(draft: Draft, reason: Reason) -> None:
    shared = {field.attname: getattr(draft, field.attname) for field in BaseDraft._meta.fields}
    _add_kept(KeptDraft(seat_id=draft.seat_id, reason=reason, **shared))


@transaction.atomic
def _add_kept(new: KeptDraft) -> None:
    """Store it, in place of earlier ones of its step whose words it has too."""
    others = KeptDraft.objects.filter(
        seat=new.seat_id, author=new.author_id, guest_key_hash=new.guest_key_hash
    )
    staying = [
        each.pk
        for each in others.order_by("-pk")
        if each.step != new.step
        or (each.has_fields and not new.has_fields)
        or each.has_words_missing_from(new.passages)
    ]
    others.exclude(pk__in=staying[: MAX_KEPT_DRAFTS - 1]).delete()
    new.save()
