from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from arbiter.duels.models.duel import Duel, Seat
from arbiter.duels.models.log import Step
from arbiter.fields import VerbatimJSONField
from arbiter.keys import new_key
from rules.core.codec import Json
from rules.core.proof import commitment


class OrderQuerySet(models.QuerySet["Order"]):
    def sealed(self) -> "OrderQuerySet":
        """The orders that are sealed and not yet played."""
        return self.filter(played_in=None, withdrawn_at=None)

    def sealed_in(self, duel: Duel) -> "OrderQuerySet":
        """A duel's sealed orders. It uses the prefetched seats, which spares a join."""
        return self.sealed().filter(seat__in=[seat.pk for seat in duel.seats.all()])


class Order(models.Model):
    """A sealed order, and its player's receipt. `content` and `salt` are the secret."""

    class Source(models.TextChoices):
        PLAYER = "player", _("Sealed by the player")
        STORYTELLER = "storyteller", _("Entered by a storyteller")
        DRAFT = "draft", _("The draft, sealed at the deadline")
        DEFAULT = "default", _("The default order, sealed at the deadline")
        BOT = "bot", _("Sealed by a bot")
        IMPORTED = "imported", _("Imported with its duel")

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="orders")
    step = models.PositiveIntegerField()
    content = VerbatimJSONField()
    salt = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64)
    source = models.CharField(max_length=12, choices=Source, default=Source.PLAYER)
    sealed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    sealed_at = models.DateTimeField(auto_now_add=True)
    withdrawn_at = models.DateTimeField(null=True)
    is_by_former_holder = models.BooleanField(default=False)  # the seat has changed hands since
    played_in = models.ForeignKey(Step, models.CASCADE, null=True, related_name="orders")

    objects = OrderQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["seat"],
                name="one_sealed_order_each",
                condition=models.Q(played_in=None, withdrawn_at=None),
            )
        ]

    def __str__(self) -> str:
        return self.commitment[:12]

    @classmethod
    def sealing(cls, seat: Seat, content: Json, salt: str | None = None, **fields: Any) -> "Order":
        """An unsaved order, with a fresh salt unless it was first sealed elsewhere."""
        salt = new_key() if salt is None else salt
        seal = commitment(seat.name, content, salt)
        return cls(seat=seat, content=content, salt=salt, commitment=seal, **fields)
