from collections.abc import Iterable
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.accounts.zones import known_zones
from arbiter.chronicles.models import Chronicle
from arbiter.clocks import timing

MAX_HOURS = 24 * 90
MIN_NOTICE = timedelta(hours=1)


def zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(known_zones())]


class Timing(models.Model):
    """How long a step may take, and what happens if it takes longer."""

    class OnMiss(models.TextChoices):
        DRAFT = "draft", _("Play their draft, or else the default order")
        DEFAULT = "default", _("Play the default order")
        FORFEIT = "forfeit", _("Play the default order, and forfeit after so many")
        STORYTELLER = "storyteller", _("Call the storyteller")

    hours = models.PositiveIntegerField(
        _("hours for each step"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_HOURS)],
        help_text=_("Leave this and the time of day empty to play with no deadline."),
    )
    time_of_day = models.TimeField(
        _("time of day"),
        null=True,
        blank=True,
        help_text=_("The deadline is the next such time that leaves those hours, or one hour."),
    )
    time_zone = models.CharField(_("time zone"), max_length=64, choices=zone_choices, default="UTC")
    grace_minutes = models.PositiveIntegerField(
        _("minutes of grace"), default=0, validators=[MaxValueValidator(MAX_HOURS * 60)]
    )
    bank_hours = models.PositiveIntegerField(
        _("bank of extra hours"),
        default=0,
        validators=[MaxValueValidator(MAX_HOURS)],
        help_text=_("Each player has these for the whole duel, and draws on them when late."),
    )
    on_miss = models.CharField(
        _("if someone misses it"), max_length=12, choices=OnMiss, default=OnMiss.DRAFT
    )
    misses_to_forfeit = models.PositiveIntegerField(
        _("misses that forfeit"),
        default=2,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
    )

    class Meta:
        abstract = True

    @property
    def is_timed(self) -> bool:
        return self.hours is not None or self.time_of_day is not None

    @property
    def length(self) -> timedelta:
        return timedelta(hours=self.hours) if self.hours else MIN_NOTICE

    def deadline_after(
        self, start: datetime, length: timedelta, holidays: Iterable[timing.Span]
    ) -> datetime:
        spans = list(holidays)
        earliest = timing.after_working_time(start, length, spans)
        if self.time_of_day is None:
            return earliest
        return timing.next_time_of_day(earliest, self.time_of_day, self.time_zone, spans)


TIMING_FIELDS = [field.name for field in Timing._meta.fields]


class Pace(Timing):
    """A chronicle's named choice of timing, for its challenges and tournaments."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="paces")
    name = models.CharField(_("name"), max_length=80)
    is_usual = models.BooleanField(_("new duels start with this pace"), default=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Holiday(models.Model):
    """A stretch in which no clock of the chronicle runs."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="holidays")
    name = models.CharField(_("name"), max_length=80)
    begins = models.DateTimeField(_("begins"))
    ends = models.DateTimeField(_("ends"))

    class Meta:
        ordering = ["-begins"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if (
            self.begins
            and self.ends
            and not timedelta() < self.ends - self.begins <= timedelta(days=366)
        ):
            raise ValidationError(
                {"ends": gettext("A holiday ends after it begins, within a year.")}
            )


class Clock(Timing):
    """One duel's own timing, and its present deadline. Change it under the duel's lock."""

    duel = models.OneToOneField("duels.Duel", models.CASCADE, related_name="clock")
    deadline = models.DateTimeField(null=True, db_index=True)
    remind_at = models.DateTimeField(null=True, db_index=True)
    paused_at = models.DateTimeField(null=True)
    is_paused_by_storyteller = models.BooleanField(default=False)
    has_called_storyteller = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.duel)

    @property
    def grace(self) -> timedelta:
        return timedelta(minutes=self.grace_minutes)

    @property
    def is_overdue(self) -> bool:
        return self.deadline is not None and self.deadline <= (self.paused_at or timezone.now())


class Change(models.Model):
    """One line of a clock's history: the deadline that it was given, and why."""

    clock = models.ForeignKey(Clock, models.CASCADE, related_name="changes")
    cause = models.TextField()
    deadline = models.DateTimeField(null=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.cause


class Timekeeping(models.Model):
    """How one seat has kept time. Its bank is `drawn` on in this step, and was `spent` before."""

    seat = models.OneToOneField("duels.Seat", models.CASCADE, related_name="timekeeping")
    spent = models.DurationField(default=timedelta)
    drawn = models.DurationField(default=timedelta)
    misses = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.seat)

    def bank_left(self, clock: Clock) -> timedelta:
        return max(timedelta(hours=clock.bank_hours) - self.spent, timedelta())


class Offer(models.Model):
    """One seat's consent to something that needs everyone's. It lapses with the step."""

    class Kind(models.TextChoices):
        PAUSE = "pause", _("a pause")
        EXTENSION = "extension", _("one more day")
        DRAW = "draw", _("a draw")

    seat = models.ForeignKey("duels.Seat", models.CASCADE, related_name="offers")
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["seat", "kind"], name="each_offer_once")]

    def __str__(self) -> str:
        return gettext("%(seat)s offers %(kind)s.") % {
            "seat": self.seat,
            "kind": self.get_kind_display(),
        }


class LastCall(models.Model):
    """A warning that a duel may go on without a seat or, if it names none, without storytellers."""

    duel = models.ForeignKey("duels.Duel", models.CASCADE, related_name="last_calls")
    seat = models.OneToOneField("duels.Seat", models.CASCADE, null=True, related_name="last_call")
    step = models.PositiveIntegerField()  # the last one shown at the time
    counts_from = models.DateTimeField()  # when it was given, plus the site's outages since

    def __str__(self) -> str:
        return str(self.seat or self.duel)


class Heartbeat(models.Model):
    """The last moment at which the site is known to have worked. There is one row."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)
