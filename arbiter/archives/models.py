from django.db import models

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle


class ChronicleImport(models.Model):
    """A user's latest upload of a chronicle's file, and how far the task has got with it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    owner = models.OneToOneField(User, models.CASCADE, related_name="+")
    content = models.BinaryField()  # emptied when the task takes it
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    parts_done = models.PositiveIntegerField(default=0)  # sheets, duels and tournaments
    parts = models.PositiveIntegerField(default=0)
    chronicle = models.ForeignKey(Chronicle, models.CASCADE, null=True, related_name="+")
    members = models.JSONField(default=list)  # lines that say who had which sheets
    remarks = models.JSONField(default=list)  # what was left out, or why it failed
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            # So that a slow worker is always left for email.
            models.UniqueConstraint(
                fields=["status"], condition=models.Q(status="running"), name="one_import_at_once"
            )
        ]

    def __str__(self) -> str:
        return self.topic

    @property
    def is_finished(self) -> bool:
        return self.status in {self.Status.DONE, self.Status.FAILED}

    @property
    def topic(self) -> str:
        return f"import-{self.pk}"
