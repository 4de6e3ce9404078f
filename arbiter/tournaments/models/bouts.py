from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.duels.models import Duel, Step
from arbiter.tournaments.models.entries import Entry
from arbiter.tournaments.models.tournament import Tournament
from rules.core.codec import Json


class Bout(models.Model):
    """One duel of a match, with its result as the tournament has taken it in."""

    class Status(models.TextChoices):
        RUNNING = "running", _("Under way")
        DECIDED = "decided", _("Decided")
        STOPPED = "stopped", _("Stopped")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="bouts")
    meeting = models.CharField(max_length=100)
    number = models.PositiveSmallIntegerField()
    duel = models.OneToOneField(Duel, models.RESTRICT, related_name="bout")
    home = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    away = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    home_seats = models.JSONField()  # by name, as a duel's outcome gives its winners
    away_seats = models.JSONField()

    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.RUNNING)
    winner = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    heard = models.PositiveIntegerField(default=0)  # the duel's revision when last read
    # A ruling changed or undid its result, which would undo later duels: a storyteller decides.
    is_in_doubt = models.BooleanField(default=False)
    # A correction took its place in the draw, so it counts nowhere.
    is_set_aside = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("tournament duel")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "meeting", "number"],
                condition=~models.Q(status="stopped"),
                name="each_bout_once",
            ),
            models.CheckConstraint(
                condition=models.Q(winner=None)
                | models.Q(winner=models.F("home"))
                | models.Q(winner=models.F("away")),
                name="a_winner_fought",
            ),
        ]

    def __str__(self) -> str:
        names = {"one": self.home, "other": self.away, "number": self.number}
        if self.number > 1:
            return gettext("%(one)s vs %(other)s, duel %(number)d") % names
        return gettext("%(one)s vs %(other)s") % names

    def get_absolute_url(self) -> str:
        # Not the duel's own address, which would give away the key of an unlisted one.
        return reverse("duels:duel", args=[str(self.duel_id)])

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_decided(self) -> bool:
        return self.status == self.Status.DECIDED

    @property
    def is_reopened(self) -> bool:
        """Whether the tournament still counts a result that an undo has taken from the duel."""
        return self.is_in_doubt and self.duel.status == Duel.Status.RUNNING

    @property
    def has_been_fought(self) -> bool:
        return Step.objects.filter(duel=self.duel_id, kind=Step.Kind.ORDERS).exists()

    def seats_of(self, entrant: int | None) -> tuple[str, ...]:
        sides: dict[int | None, list[str]] = {
            self.home_id: self.home_seats,
            self.away_id: self.away_seats,
        }
        return tuple(sides.get(entrant, ()))

    def winner_by(self, outcome: Json | None) -> int | None:
        """The entrant who wins by an outcome of the duel, if only one does."""
        winners = set(outcome["winners"]) if outcome else set()
        won = [each for each in (self.home_id, self.away_id) if winners & {*self.seats_of(each)}]
        return won[0] if len(won) == 1 else None
