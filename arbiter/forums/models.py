from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel, Step
from arbiter.notices.models import Notice
from arbiter.story.models import Narration


class Destination(models.Model):
    """A place that a chronicle's duels are posted to, step by step."""

    class Kind(models.TextChoices):
        DISCORD = "discord", _("Discord channel")
        DISCOURSE = "discourse", _("Discourse topic or category")
        WEBHOOK = "webhook", _("Signed webhook")

    chronicle = models.ForeignKey(
        Chronicle, models.CASCADE, related_name="destinations", verbose_name=_("chronicle")
    )
    name = models.CharField(_("name"), max_length=80)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.DISCORD)
    url = models.URLField(_("address"), max_length=500)
    username = models.CharField(_("Discourse user"), max_length=60, blank=True)
    secret = models.CharField(max_length=200, blank=True)  # Discourse's API key, or our signing key
    takes_unlisted = models.BooleanField(_("also post unlisted duels"), default=False)
    takes_private = models.BooleanField(_("also post private duels"), default=False)
    is_active = models.BooleanField(_("switched on"), default=True)
    stopped_because = models.CharField(_("stopped because"), max_length=300, blank=True)
    advice = models.TextField(_("what to do"), blank=True)
    # A Discord channel that holds only threads. Discord says so when it is first posted to.
    is_forum_channel = models.BooleanField(default=False, editable=False)
    # A worker's claim on the queue. It lapses, so a worker that dies holds nothing up for long.
    claimed_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["name", "pk"]
        verbose_name = _("forum destination")
        verbose_name_plural = _("forum destinations")

    def __str__(self) -> str:
        return self.name

    def takes(self, duel: Duel) -> bool:
        if duel.visibility == Duel.Visibility.PRIVATE:
            return self.takes_private
        return self.takes_unlisted or duel.visibility == Duel.Visibility.PUBLIC


class Thread(models.Model):
    """The Discord thread or Discourse topic of one duel. A test's has no duel."""

    destination = models.ForeignKey(
        Destination, models.CASCADE, related_name="threads", verbose_name=_("destination")
    )
    duel = models.ForeignKey(
        Duel, models.CASCADE, null=True, related_name="+", verbose_name=_("duel")
    )
    number = models.CharField(_("thread or topic"), max_length=20)  # the service's id for it

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("duel thread")
        verbose_name_plural = _("duel threads")
        constraints = [
            models.UniqueConstraint(fields=["destination", "duel"], name="one_thread_each")
        ]

    def __str__(self) -> str:
        return f"{self.duel or _('Test message')}: {self.destination}"

    @property
    def chronicle_id(self) -> int:
        return self.destination.chronicle_id


class Delivery(models.Model):
    """A post on its way to one destination, and then a line of the delivery log.

    It is of a step, of a narration, or of a notice whose reader is mentioned. With none of them,
    it is a test.
    """

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Failed")
        SKIPPED = "skipped", _("Skipped")

    destination = models.ForeignKey(
        Destination, models.CASCADE, related_name="deliveries", verbose_name=_("destination")
    )
    step = models.ForeignKey(Step, models.CASCADE, null=True, related_name="+")
    narration = models.ForeignKey(Narration, models.CASCADE, null=True, related_name="+")
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="+")
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    # The rest of a post that is partly out, so that a retry neither repeats nor skips a part.
    unsent = models.JSONField(default=list)
    failures = models.PositiveSmallIntegerField(_("failed tries"), default=0)
    result = models.CharField(_("last result"), max_length=300, blank=True)
    advice = models.TextField(_("what to do"), blank=True)
    created_at = models.DateTimeField(_("queued"), auto_now_add=True)
    due_at = models.DateTimeField(_("next try"), default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("delivery")
        verbose_name_plural = _("delivery log")
        constraints = [
            models.UniqueConstraint(fields=["destination", "step"], name="each_step_posted_once"),
            models.UniqueConstraint(
                fields=["destination", "narration"], name="each_narration_posted_once"
            ),
        ]
        indexes = [
            models.Index(
                fields=["destination", "id"],
                name="deliveries_waiting",
                condition=models.Q(status="waiting"),
            )
        ]

    def __str__(self) -> str:
        if self.narration:
            return f"{self.duel}: {self.narration.get_kind_display()}"
        if self.notice:
            return f"{self.duel}: {_('Your move')}"
        return f"{self.duel}: {self.step}" if self.step else str(_("Test message"))

    @property
    def duel(self) -> Duel | None:
        posted = self.step or self.narration or self.notice
        return posted.duel if posted else None

    @property
    def chronicle_id(self) -> int:
        return self.destination.chronicle_id
