from django.conf import settings
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from arbiter.fields import VerbatimJSONField
from arbiter.sheets.models import Sheet
from arbiter.tournaments.models.tournament import Tournament
from rules.core.setup import MAX_NAME_LENGTH

MAX_STAKE_LENGTH = 200


class Entry(models.Model):
    """A character or a team in a tournament."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Awaiting approval")
        DECLINED = "declined", _("Declined")
        ENTERED = "entered", _("Entered")
        ABSENT = "absent", _("Missed the start")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    TURNED_AWAY = (Status.DECLINED, Status.ABSENT)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.ENTERED)
    stake = models.CharField(_("stake"), max_length=MAX_STAKE_LENGTH, blank=True)
    has_checked_in = models.BooleanField(_("checked in"), default=False)
    hand_seed = models.PositiveSmallIntegerField(_("seed by hand"), null=True, blank=True)

    seed = models.PositiveSmallIntegerField(_("seed"), null=True, blank=True)  # once in the draw
    is_late = models.BooleanField(default=False)
    # The tournament's revision when they left, which puts departures in order.
    left_in = models.PositiveIntegerField(null=True, blank=True)
    had_qualified = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(_("place"), null=True, blank=True)

    class Meta:
        verbose_name = _("entrant")
        ordering = [models.F("seed").asc(nulls_last=True), "pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "seed"], name="one_entry_a_seed"),
            models.UniqueConstraint("tournament", Lower("name"), name="one_entry_a_name"),
            models.CheckConstraint(
                condition=models.Q(left_in=None) | models.Q(seed__isnull=False),
                name="only_the_seeded_depart",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_in_draw(self) -> bool:
        return self.seed is not None

    @property
    def is_entered(self) -> bool:
        return self.status == self.Status.ENTERED

    @property
    def is_pending(self) -> bool:
        return self.status == self.Status.PENDING

    @property
    def was_turned_away(self) -> bool:
        """Whether it was declined or missed the start, which leaves its players free to enter."""
        return self.status in self.TURNED_AWAY

    @property
    def has_left(self) -> bool:
        return self.left_in is not None


class Member(models.Model):
    """One of an entry's characters. The copy of the sheet stands in if the sheet is deleted."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="members")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, related_name="entries")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    sheet_data = VerbatimJSONField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_npc(self) -> bool:
        """Whether it is the chronicle's, so that a storyteller plays it in each duel."""
        return self.player_id is None and self.sheet is not None and self.sheet.is_npc
