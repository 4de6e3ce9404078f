from django.conf import settings
from django.db import models

from arbiter.chronicles.models import Chronicle

MAX_REMARK_LENGTH = 2_000


class DroppedProposal(models.Model):
    """A proposal that was turned down or taken back. Only its author sees it, to try again."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="dropped_proposals")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="dropped_proposals"
    )
    system = models.CharField(max_length=40)
    kind = models.CharField(max_length=40)
    name = models.CharField(max_length=100)
    content = models.JSONField()
    is_turned_down = models.BooleanField()
    remark = models.TextField(max_length=MAX_REMARK_LENGTH, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
