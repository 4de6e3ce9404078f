from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arbiter.chronicles.models import Chronicle
from rules.core.registry import find_system, is_designed
from rules.core.setup import MAX_NAME_LENGTH
from rules.core.system import AnySystem

MAX_PROFILE_LENGTH = 10_000


class Sheet(models.Model):
    """A character in one game. Duels copy `approved`; `data` is what its owner last saved."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="sheets")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="sheets"
    )
    # It belongs to the chronicle: it has no owner, and any storyteller keeps and plays it.
    is_npc = models.BooleanField(default=False)
    system = models.CharField(_("game"), max_length=40)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    # A new name for an approved character, which waits for approval as `data` does.
    proposed_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    data = models.JSONField(default=dict, blank=True)
    approved = models.JSONField(null=True, blank=True)
    # Set while `data` waits for a storyteller, who may send it back with a remark.
    submitted_at = models.DateTimeField(null=True, blank=True)
    remark = models.TextField(max_length=2_000, blank=True)
    # Imported with `data` that the chronicle's rules refuse. Its owner's next save clears this.
    needs_repair = models.BooleanField(default=False)
    # Changes with each picture. It is kept here so that lists need not load the pictures.
    portrait_key = models.CharField(max_length=32, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    # The profile. No rule reads it.
    appearance = models.TextField(_("appearance"), max_length=MAX_PROFILE_LENGTH, blank=True)
    history = models.TextField(_("history"), max_length=MAX_PROFILE_LENGTH, blank=True)
    portrait_credit = models.CharField(_("credit for the portrait"), max_length=300, blank=True)
    colour = models.CharField(_("colour of speech"), max_length=30, blank=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheets:sheet", args=[self.pk])

    @property
    def game(self) -> AnySystem:
        return (
            self.chronicle.game_of(self.system)
            if is_designed(self.system)
            else find_system(self.system)
        )

    @property
    def has_profile(self) -> bool:
        return bool(self.appearance or self.history or self.portrait_credit)

    @property
    def portrait_url(self) -> str:
        key = self.portrait_key
        return reverse("sheets:portrait", args=[self.pk, key]) if key else ""


class Portrait(models.Model):
    """A character's picture, re-encoded. It lives in the database so that backups hold it."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, primary_key=True, related_name="portrait")
    webp = models.BinaryField()
    since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.sheet)


class FormerPortrait(models.Model):
    """A picture that a character had while some step was played, kept for that step's card."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="former_portraits")
    webp = models.BinaryField()
    since = models.DateTimeField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.sheet)
