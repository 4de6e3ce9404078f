from django.conf import settings
from django.db import models

from arbiter.duels.models.duel import Duel
from arbiter.fields import VerbatimJSONField


class Hearing(models.Model):
    """One call for ballots. It is open while its duel is with the judges and has not asked anew."""

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="hearings")
    step = models.PositiveIntegerField()  # the duel's `asking_since` at the time
    closes_at = models.DateTimeField()
    is_overdue = models.BooleanField(default=False)  # set by the clock, once `closes_at` has passed

    class Meta:
        constraints = [models.UniqueConstraint(fields=["duel", "step"], name="each_hearing_once")]
        indexes = [
            models.Index(
                fields=["closes_at"], name="hearings_to_close", condition=models.Q(is_overdue=False)
            )
        ]

    def __str__(self) -> str:
        return str(self.duel)


class SealedBallot(models.Model):
    """A judge's ballot or a member's vote, which only its author may read.

    Counting copies the judges' ballots into the duel's log, with only the totals of the votes.
    """

    hearing = models.ForeignKey(Hearing, models.CASCADE, related_name="ballots")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ballots")
    is_vote = models.BooleanField(default=False)
    content = VerbatimJSONField()  # a `rules.core.ballots.Ballot`, without its judge
    sealed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["hearing", "author"], name="one_ballot_each")
        ]

    def __str__(self) -> str:
        return str(self.author)
