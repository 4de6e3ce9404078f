from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from arbiter.chronicles.models import Chronicle
from arbiter.clocks.models import Pace
from arbiter.fields import VerbatimJSONField
from arbiter.keys import new_key
from arbiter.tournaments import words
from arbiter.tournaments.pairing.plan import MAX_ENTRANTS, DrawRule, Format, Plan, TieBreak
from rules.core.registry import find_system, is_designed
from rules.core.system import AnySystem

# Version 1 left unplayed Swiss rounds out of the tie-breaks.
SCORING_VERSION = 2


def _count(
    label: StrOrPromise, least: int, most: int, **options: Any
) -> "models.PositiveSmallIntegerField[Any, Any]":
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveSmallIntegerField(label, validators=limits, **options)


def _choices(labels: Any) -> dict[str, StrOrPromise]:
    return {term.value: label for term, label in labels.items()}


class Tournament(models.Model):
    """A competition in one game, with its terms and its state.

    Its row is the lock for its entries and bouts. Take that lock before any duel's.
    """

    class Status(models.TextChoices):
        GATHERING = "gathering", _("Gathering entrants")
        RUNNING = "running", _("Under way")
        OVER = "over", _("Over")
        CALLED_OFF = "called_off", _("Called off")

    class SignUp(models.TextChoices):
        OPEN = "open", _("Any player of the chronicle may sign up")
        APPROVAL = "approval", _("Players sign up, and a storyteller approves them")
        CLOSED = "closed", _("Only a storyteller adds entrants")

    class Seeding(models.TextChoices):
        LOT = "lot", _("By lot")
        RATING = "rating", _("By rating")
        HAND = "hand", _("By hand")

    class TeamPlay(models.TextChoices):
        IN_TURN = "in_turn", _("In turn: each of a team's duels goes to its next member")
        TOGETHER = "together", _("Together: both teams in one duel")

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="tournaments")
    name = models.CharField(_("name"), max_length=80)
    description = models.TextField(_("description"), max_length=5_000, blank=True)
    system = models.CharField(_("game"), max_length=40)
    options = VerbatimJSONField(null=True, blank=True)  # None for the chronicle's own
    pace = models.ForeignKey(
        Pace,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("pace"),
        help_text=_("The deadlines in its duels. If empty, the chronicle's usual pace."),
    )
    stakes = models.TextField(
        _("stakes"),
        max_length=2_000,
        blank=True,
        help_text=_("What entrants must put up. If this is filled in, each names their stake."),
    )

    format = models.CharField(
        _("format"),
        max_length=20,
        choices=_choices(words.FORMATS),
        default=Format.SINGLE_ELIMINATION.value,
    )
    best_of = _count(_("best of"), 1, 9, default=1, help_text=_("Duels in a match."))
    final_best_of = _count(_("best of, in the final"), 1, 9, null=True, blank=True)
    draw_rule = models.CharField(
        _("a drawn duel"),
        max_length=12,
        choices=_choices(words.DRAW_RULES),
        default=DrawRule.REPLAY.value,
    )
    tie_breaks = models.JSONField(default=list, blank=True)
    third_place = models.BooleanField(_("a match for third place"), default=False)
    swiss_rounds = _count(
        _("Swiss rounds"),
        1,
        20,
        null=True,
        blank=True,
        help_text=_("If empty, enough to leave one entrant unbeaten."),
    )
    group_size = _count(_("most in a group"), 3, 16, default=4)
    advancing = _count(_("go on from each group"), 1, 8, default=2)
    team_size = _count(_("characters in a team"), 1, 10, default=1)
    team_play = models.CharField(
        _("teams fight"), max_length=10, choices=TeamPlay, default=TeamPlay.IN_TURN
    )

    sign_up = models.CharField(_("sign-up"), max_length=10, choices=SignUp, default=SignUp.OPEN)
    places = _count(_("most entrants"), 2, MAX_ENTRANTS, null=True, blank=True)
    seeding = models.CharField(_("seeding"), max_length=8, choices=Seeding, default=Seeding.LOT)
    takes_late_entries = models.BooleanField(_("players may ask to enter late"), default=False)
    check_in_at = models.DateTimeField(
        _("check-in opens"),
        null=True,
        blank=True,
        help_text=_("If set, only those who check in take part."),
    )
    starts_at = models.DateTimeField(
        _("starts"), null=True, blank=True, help_text=_("If empty, you start it yourself.")
    )

    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.GATHERING)
    lot = models.CharField(max_length=32, default=new_key)
    announced_rounds = models.JSONField(default=list, blank=True)  # of a Swiss
    trouble = models.TextField(blank=True)  # why it cannot go on by itself
    last_call_at = models.DateTimeField(null=True, blank=True)  # given by an entrant who waits
    # Set by the start, so that an upgrade never moves anyone in a table.
    scoring_version = models.PositiveSmallIntegerField(default=1)
    # Goes up with each change to the draw, so nobody confirms a preview that has gone stale.
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(advancing__lt=models.F("group_size")),
                name="groups_knock_someone_out",
                violation_error_message=_("Fewer must go on from a group than play in it."),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.pk])

    @property
    def game(self) -> AnySystem:
        return (
            self.chronicle.game_of(self.system)
            if is_designed(self.system)
            else find_system(self.system)
        )

    @property
    def plan(self) -> Plan:
        return Plan(
            Format(self.format),
            best_of=self.best_of,
            final_best_of=self.final_best_of,
            draw_rule=DrawRule(self.draw_rule),
            tie_breaks=tuple(map(TieBreak, self.tie_breaks)),
            third_place=self.third_place,
            swiss_rounds=self.swiss_rounds,
            group_size=self.group_size,
            advancing=self.advancing,
            counts_unplayed_rounds=self.scoring_version > 1,
        )

    @property
    def topic(self) -> str:
        return f"tournament-{self.pk}"

    @property
    def most_entrants(self) -> int:
        return min(self.places or MAX_ENTRANTS, Format(self.format).most_entrants)

    @property
    def has_teams(self) -> bool:
        return bool(self.team_size > 1)

    @property
    def is_gathering(self) -> bool:
        return self.status == self.Status.GATHERING

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_in_play(self) -> bool:
        """Whether results can change. A finished tournament can still be corrected."""
        return self.status in (self.Status.RUNNING, self.Status.OVER)

    @property
    def is_signing_up(self) -> bool:
        in_time = self.is_gathering or (self.is_running and self.takes_late_entries)
        return in_time and self.sign_up != self.SignUp.CLOSED

    @property
    def is_checking_in(self) -> bool:
        opens = self.check_in_at
        return self.is_gathering and opens is not None and opens <= timezone.now()


class Prize(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="prizes")
    place = _count(_("place"), 1, MAX_ENTRANTS, default=1)
    text = models.CharField(_("prize"), max_length=200)

    class Meta:
        ordering = ["place"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "place"], name="one_prize_a_place")
        ]

    def __str__(self) -> str:
        return self.text
