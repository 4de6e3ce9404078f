from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from arbiter.duels.models.duel import Duel, Seat
from arbiter.fields import VerbatimJSONField
from rules.core.proof import FINGERPRINT_LENGTH


class Step(models.Model):
    """One entry of a duel's log. An undo or a correction is a new one."""

    class Kind(models.TextChoices):
        START = "start"
        ORDERS = "orders"
        RULING = "ruling"

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    title = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    # Public once the step is shown, and stored whole so that history runs no rule code.
    events = VerbatimJSONField()
    revealed = VerbatimJSONField(default=list)  # earlier secrets that this step made public
    board = VerbatimJSONField()
    tally = VerbatimJSONField()
    outcome = VerbatimJSONField(null=True)
    ruling = VerbatimJSONField(null=True)
    # The first of the entries that this undo takes back.
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    chain = models.CharField(max_length=64)

    # Secret while the duel runs.
    secrets = VerbatimJSONField(default=list)  # this step's and earlier ones', not yet public
    position = VerbatimJSONField()
    rolls = VerbatimJSONField(default=list)
    given = VerbatimJSONField(default=dict)  # the faces that an imported script brought
    seeding = VerbatimJSONField(default=dict)

    # The one field that changes later: the seats whose prose a storyteller has hidden.
    hidden_prose = VerbatimJSONField(default=list)

    # Whether an undo went back past it. Only `selectors.rulings.with_rewound` knows.
    is_rewound = False

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["duel", "number"], name="each_step_once")]

    def __str__(self) -> str:
        return self.title

    @property
    def fingerprint(self) -> str:
        return self.chain[:FINGERPRINT_LENGTH]

    @property
    def can_be_undone(self) -> bool:
        return not (self.ruling and self.ruling["do"] in ("remark", "undo"))

    @property
    def changes_the_board(self) -> bool:
        """Whether the duel must ask anew after it. If not, orders that are sealed still stand."""
        return not (self.ruling and self.ruling["do"] in ("remark", "allow", "dice"))


class Note(models.Model):
    """A public line about the table and not the fight: a substitute, a look at a sealed order."""

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="notes")
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Dispute(models.Model):
    """A player's call for the storyteller about one step."""

    step = models.ForeignKey(Step, models.CASCADE, related_name="disputes")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="disputes")
    text = models.TextField(_("what is wrong"), max_length=2_000)
    raised_at = models.DateTimeField(auto_now_add=True)
    settled_at = models.DateTimeField(null=True, blank=True)
    settled_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["step", "seat"],
                name="one_open_dispute_each",
                condition=models.Q(settled_at=None),
            )
        ]

    def __str__(self) -> str:
        return f"{self.seat}: {self.step}"
