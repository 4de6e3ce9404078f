from django.conf import settings
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.chronicles.models import Chronicle
from arbiter.duels.models.lacking import Lacking
from arbiter.fields import VerbatimJSONField
from arbiter.keys import new_key
from arbiter.sheets.models import Sheet
from rules.core.codec import dump, load
from rules.core.proof import Seeding
from rules.core.referee import Referee
from rules.core.registry import find_system
from rules.core.setup import MAX_NAME_LENGTH
from rules.core.system import AnySystem


class DuelQuerySet(models.QuerySet["Duel"]):
    def with_seats(self) -> "DuelQuerySet":
        seats = Seat.objects.select_related("player", "sheet")
        return self.prefetch_related(models.Prefetch("seats", seats))

    def standing(self) -> "DuelQuerySet":
        return self.exclude(status=Duel.Status.CALLED_OFF)


class Duel(Lacking):
    """A fight between two or more seats, from its challenge to its result.

    Change it only inside `services.locking.locked`. The row holds nothing of a step that still
    waits for a storyteller's review.
    """

    class Status(models.TextChoices):
        CHALLENGE = "challenge", _("Challenge")
        RUNNING = "running", _("Under way")
        OVER = "over", _("Over")
        CALLED_OFF = "called_off", _("Called off")

    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public: anyone can watch")
        UNLISTED = "unlisted", _("Unlisted: the chronicle, and anyone with the link")
        PRIVATE = "private", _("Private: the duelists and the storytellers")

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="duels")
    system = models.CharField(_("game"), max_length=40)
    title = models.CharField(_("title"), max_length=130, blank=True)
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.CHALLENGE)
    visibility = models.CharField(
        _("who can watch"), max_length=10, choices=Visibility, default=Visibility.PUBLIC
    )
    link_key = models.CharField(max_length=32, default=new_key)
    holds_for_review = models.BooleanField(
        _("a storyteller reviews each round before it is shown"), default=False
    )
    spectators_may_talk = models.BooleanField(_("spectators may join the talk"), default=False)
    # Off for good once one person has played opposing sides.
    is_rated = models.BooleanField(default=True)
    challenger = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    rematch_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematches"
    )
    options = VerbatimJSONField(default=dict, blank=True)
    # Goes up with each change of terms, so nobody accepts terms that they have not seen.
    terms_version = models.PositiveIntegerField(default=1)

    # Frozen when the duel starts.
    setup = VerbatimJSONField(null=True, blank=True)
    rules_version = models.PositiveIntegerField(null=True, blank=True)
    server_seed = models.CharField(max_length=64, default=new_key)
    seeding = VerbatimJSONField(default=dict, blank=True)

    # Numbers of steps. Those after `shown` wait for a storyteller's review.
    latest = models.PositiveIntegerField(default=0)
    shown = models.PositiveIntegerField(default=0)
    asking_since = models.PositiveIntegerField(default=0)
    asking_title = models.CharField(_("waiting for"), max_length=200, blank=True)
    # Goes up with every change that a viewer can see, so a client notices a lost push.
    revision = models.PositiveIntegerField(default=0)
    outcome = VerbatimJSONField(null=True, blank=True)

    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True)
    # Set while all the orders are in, which is what the sweep looks for.
    complete_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    # The key, and the id of the seat, in the address by which a visitor came; see `find_duel`.
    offered_key = ""
    chosen_seat_id: int | None = None

    objects = DuelQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        indexes = [
            models.Index(
                fields=["complete_at"],
                name="duels_to_resolve",
                condition=models.Q(complete_at__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.title or gettext("An open challenge")

    def get_absolute_url(self) -> str:
        return reverse("duels:duel", args=[self.address])

    @property
    def address(self) -> str:
        """What stands for the duel in every URL. It keeps the choice of one who has many seats."""
        chosen = f"~{self.chosen_seat_id}" if self.chosen_seat_id else ""
        return self.shared_address + chosen

    @property
    def shared_address(self) -> str:
        """The address that is the same for everyone. An unlisted duel's carries its key."""
        unlisted = self.visibility == self.Visibility.UNLISTED
        return f"{self.pk}-{self.link_key}" if unlisted else str(self.pk)

    @property
    def was_found_by_link(self) -> bool:
        unlisted = self.visibility == self.Visibility.UNLISTED
        return unlisted and constant_time_compare(self.offered_key, self.link_key)

    @property
    def game(self) -> AnySystem:
        game = find_system(self.system)
        if not game.designer:
            return game
        if self.setup is None:
            return self.chronicle.game_of(self.system)
        return game.defined_by(self.setup.get("definitions", ()))

    @property
    def rules_url(self) -> str:
        """A game that a chronicle made is shown as this duel has it, to all who may watch."""
        if find_system(self.system).designer:
            return reverse("rules:duel", args=[self.address])
        return reverse("rules:system", args=[self.system], query={"chronicle": self.chronicle_id})

    @property
    def seed(self) -> str:
        return load(self.seeding, Seeding).seed

    @property
    def referee(self) -> Referee:
        return Referee(self.game, self.seed)

    @property
    def has_begun(self) -> bool:
        return self.setup is not None

    @property
    def is_held(self) -> bool:
        """Whether a resolved step waits for a storyteller's review."""
        return self.latest > self.shown

    @property
    def is_asking(self) -> bool:
        """Whether the duel waits for orders, or for ballots."""
        return self.status == self.Status.RUNNING and not self.is_held

    @property
    def is_with_judges(self) -> bool:
        """Whether the duel waits for ballots: it runs, and asks no seat."""
        return self.is_asking and not any(seat.is_asked for seat in self.seats.all())

    @property
    def next_step(self) -> int:
        """The number that the step now being written will have."""
        return self.shown + 1

    def mix_seed(self) -> None:
        """Set the seed of the dice to the server's seed mixed with each player's share."""
        entropy = {seat.name: seat.entropy for seat in self.seats.all() if seat.entropy}
        self.seeding = dump(Seeding(self.server_seed, entropy))

    def is_asking_for(self, step: int) -> bool:
        """Whether an order written for this step number can still be sealed.

        A ruling that leaves the board as it was takes a number, but makes no order stale.
        """
        return self.is_asking and self.asking_since < step <= self.next_step


class Seat(Lacking):
    """A place in a duel. It is open until a player, a guest or a bot takes it.

    One player can hold several: a storyteller's NPCs, or both sides of an unrated duel.
    """

    class Bot(models.TextChoices):
        EASY = "easy", _("easy")
        HARD = "hard", _("hard")
        TUTOR = "tutor", _("tutor")  # plays the game's lessons, which makes it a guided duel

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="seats")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    team = models.CharField(_("team"), max_length=MAX_NAME_LENGTH, blank=True)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    guest_key_hash = models.CharField(max_length=64, blank=True, db_index=True)
    bot = models.CharField(max_length=20, choices=Bot, blank=True)
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, blank=True, related_name="seats")
    sheet_data = VerbatimJSONField(null=True, blank=True)
    entropy = models.CharField(max_length=200, blank=True)
    has_accepted = models.BooleanField(default=False)
    is_asked = models.BooleanField(default=False)
    is_arbitrator = models.BooleanField(default=False)
    # Its player is a storyteller who plays it for the chronicle, and so keeps the bench.
    is_npc = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(
                fields=["duel"],
                name="bots_to_wake",
                condition=models.Q(is_asked=True) & ~models.Q(bot=""),
            )
        ]
        constraints = [
            models.UniqueConstraint(
                "duel", Lower("name"), name="one_name_each", condition=~models.Q(name="")
            ),
        ]

    def __str__(self) -> str:
        return self.name or str(self.player or gettext("An open seat"))

    @property
    def holder(self) -> tuple[int | None, str, str]:
        """Who plays the seat, as a value that changes whenever the seat changes hands."""
        return self.player_id, self.guest_key_hash, self.bot

    @property
    def has_person(self) -> bool:
        """Whether a player or a guest holds the seat."""
        return bool(self.player_id or self.guest_key_hash)

    @property
    def is_empty(self) -> bool:
        return not (self.has_person or self.bot)

    @property
    def is_open(self) -> bool:
        return not (self.player_id or self.name)
