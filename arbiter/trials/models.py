from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.chronicles.models import Chronicle
from arbiter.fields import VerbatimJSONField
from arbiter.keys import new_key
from rules.core.codec import load
from rules.core.registry import find_system
from rules.core.system import AnySystem
from rules.core.trials import Score


class Trial(models.Model):
    """A run of duels between bots, to compare two sheets. Only their score is kept."""

    class Status(models.TextChoices):
        RUNNING = "running", _("Under way")
        DONE = "done", _("Done")
        STOPPED = "stopped", _("Stopped")

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="trials")
    system = models.CharField(max_length=40)
    setup = VerbatimJSONField()  # frozen, as a duel's is
    seed = models.CharField(max_length=32, default=new_key)
    duels = models.PositiveSmallIntegerField()
    played = models.PositiveSmallIntegerField(default=0)
    counted = VerbatimJSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    trouble = models.TextField(blank=True)  # why it stopped by itself
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["chronicle"], condition=models.Q(status="running"), name="one_trial_at_once"
            )
        ]

    def __str__(self) -> str:
        one, other = self.score.wins
        return gettext("%(one)s vs %(other)s") % {"one": one, "other": other}

    def get_absolute_url(self) -> str:
        return reverse("trials:trial", args=[self.pk])

    @property
    def game(self) -> AnySystem:
        return find_system(self.system).defined_by(self.setup.get("definitions", ()))

    @property
    def score(self) -> Score:
        return load(self.counted, Score)

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def topic(self) -> str:
        return f"trial-{self.pk}"
