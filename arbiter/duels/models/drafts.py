from collections.abc import Iterator
from typing import Any, Self, TypeVar

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from arbiter.duels.models.duel import Seat
from arbiter.fields import VerbatimJSONField
from rules.core.codec import Json

AnyDraft = TypeVar("AnyDraft", bound="BaseDraft")


class DraftQuerySet(models.QuerySet[AnyDraft]):
    def of(self, seat: Seat) -> Self:
        """What the seat's present holder wrote in it. An earlier holder's words are not theirs."""
        return self.filter(seat=seat, author=seat.player_id, guest_key_hash=seat.guest_key_hash)


class BaseDraft(models.Model):
    """Unsealed work for one step. It is as secret as a sealed order.

    `typed` is the order form as it was sent, and `order` what that makes, if anything.
    Neither holds the prose.
    """

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    guest_key_hash = models.CharField(max_length=64, blank=True)
    step = models.PositiveIntegerField()
    prose = models.TextField(blank=True)
    typed = VerbatimJSONField(null=True)
    order = VerbatimJSONField(null=True)
    saved_at = models.DateTimeField(auto_now=True)

    objects = DraftQuerySet.as_manager()

    class Meta:
        abstract = True

    @classmethod
    def written_in(cls, seat: Seat, **fields: Any) -> Self:
        """A new, unsaved draft whose author is whoever holds the seat."""
        holder = {"author_id": seat.player_id, "guest_key_hash": seat.guest_key_hash}
        return cls(**{"seat": seat, **holder, **fields})

    @property
    def has_fields(self) -> bool:
        """Whether there is more to it than prose."""
        return self.typed is not None or self.order is not None

    @property
    def content(self) -> Json | None:
        """The order with its prose, as it would be sealed."""
        return None if self.order is None else with_prose(self.order, self.prose)

    @property
    def passages(self) -> list[str]:
        """What was written in it: the prose, and any other text of several words."""
        others = (text.strip() for text in _texts_in(self.typed or self.order))
        return list(filter(None, [self.prose.strip(), *(each for each in others if " " in each)]))

    def has_words_missing_from(self, *others: object) -> bool:
        """Whether dropping it would lose words. Each of `others` is text, or JSON with text."""
        known = "\n".join(_texts_in(list(others)))
        return any(passage not in known for passage in self.passages)


class Draft(BaseDraft):
    """What is in a seat's order form. It is written without the duel's lock.

    So it says what it was written for, and is played only while that step and seal stand.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="draft")
    # The commitment of the sealed order that it would replace.
    seal = models.CharField(max_length=64, blank=True)
    # New at each save, so that a page can tell whether it has seen the latest.
    version = models.CharField(max_length=64, blank=True)
    # Which open page saved it. That page may save over it even if the answer never arrived.
    tab = models.CharField(max_length=64, blank=True)
    # If a ruling turned an order into this draft: the step that asked anew, and the ruling's words.
    returned_in = models.PositiveIntegerField(null=True)
    returned_because = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.seat)


class KeptDraft(BaseDraft):
    """Work that would otherwise have been lost. It is shown to its author, and never played."""

    class Reason(models.TextChoices):
        CONFLICT = "conflict", _("Written on another device or in another tab")
        LATE = "late", _("Not sealed in time")
        REPLACED = "replaced", _("Replaced in the form")
        UNDONE = "undone", _("Written after a step that was then undone")
        PASTED = "pasted", _("The story in the turn that you pasted")

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="kept_drafts")
    reason = models.CharField(max_length=12, choices=Reason)

    def __str__(self) -> str:
        return str(self.seat)


def without_prose(order: Json) -> Json:
    return {key: value for key, value in order.items() if key != "prose"}


def with_prose(order: Json, prose: str) -> Json:
    return order | {"prose": prose} if prose.strip() else order


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value.replace("\r\n", "\n")
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)
