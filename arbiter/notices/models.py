from typing import Any

import httpx
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    MOVE = "move", _("It is my move")
    REMINDER = "reminder", _("My deadline is near")
    CLOCK = "clock", _("My deadline moves, or I miss it")
    RULING = "ruling", _("A ruling, an answer or a change of seats concerns me")
    RESULT = "result", _("A duel of mine has a result")
    CHALLENGE = "challenge", _("I am challenged, or offered something")
    STORY = "story", _("Someone adds to the story of my duel")
    TALK = "talk", _("Someone talks in my duel")
    WHISPER = "whisper", _("Someone whispers to me")
    APPROVAL = "approval", _("My sheet, proposal, request or report is answered")
    TOURNAMENT = "tournament", _("News of my tournaments")
    BALLOT = "ballot", _("My ballot is wanted as a judge")
    VOTE = "vote", _("I can vote on a duel")
    FOLLOWED = "followed", _("A duel or a tournament that I follow moves on")
    STORYTELLER = "storyteller", _("I am needed as a storyteller")


class NoticeQuerySet(models.QuerySet["Notice"]):
    def still_true(self) -> "NoticeQuerySet":
        """The notices that may be shown or sent. A reminder ends with its deadline."""
        return self.filter(is_outdated=False).exclude(
            kind=Kind.REMINDER, due_at__lte=timezone.now()
        )


class Notice(models.Model):
    """A message to one user. `key` names the occasion, so that nobody is told of it twice."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    duel = models.ForeignKey("duels.Duel", models.CASCADE, null=True, related_name="notices")
    kind = models.CharField(max_length=12, choices=Kind)
    key = models.CharField(max_length=100)
    text = models.TextField()
    url = models.CharField(max_length=200)
    due_at = models.DateTimeField(null=True)  # a deadline, shown in the reader's zone
    created_at = models.DateTimeField(auto_now_add=True)
    is_read = models.BooleanField(default=False)
    is_outdated = models.BooleanField(default=False)
    send_at = models.DateTimeField(null=True)  # None once it is sent or needs no sending
    sent_by = models.JSONField(default=list)  # the channels that a retry leaves out
    attempts = models.PositiveSmallIntegerField(default=0)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="never_twice")]
        indexes = [
            models.Index(
                fields=["send_at"],
                name="notices_to_send",
                condition=models.Q(send_at__isnull=False),
            ),
            models.Index(fields=["user"], name="unread_notices", condition=models.Q(is_read=False)),
        ]

    def __str__(self) -> str:
        return self.text


class Mute(models.Model):
    """A kind of notice that a user does not want by email or push."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="mutes")
    kind = models.CharField(max_length=12, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="each_mute_once")]

    def __str__(self) -> str:
        return self.kind


class Follow(models.Model):
    """A user's wish to hear of one duel, or else of one tournament."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="follows")
    duel = models.ForeignKey("duels.Duel", models.CASCADE, null=True, related_name="follows")
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.CASCADE, null=True, related_name="follows"
    )
    # The key in the link by which they found an unlisted duel. Revoking that link ends the notices.
    link_key = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["user", "duel"], name="each_duel_followed_once"),
            models.UniqueConstraint(
                fields=["user", "tournament"], name="each_tournament_followed_once"
            ),
        ]

    def __str__(self) -> str:
        return str(self.subject)

    @property
    def subject(self) -> Any:
        return self.duel or self.tournament


class Device(models.Model):
    """A browser that gets its user's notices by web push, for as long as one login lasts."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    session = models.OneToOneField("sessions.Session", models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=2000)  # its address at its push service
    public_key = models.CharField(max_length=100)
    secret = models.CharField(max_length=30)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.service

    @property
    def service(self) -> str:
        return httpx.URL(self.endpoint).host


class Push(models.Model):
    """A notice that has yet to reach the push service of one device."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="pushes")
    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes")
    send_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.notice)


class PushKey(models.Model):
    """The site's one VAPID key. Every subscription is bound to it, so it is kept beside them."""

    private = models.CharField(max_length=64)  # in hexadecimal

    def __str__(self) -> str:
        return "VAPID key"
