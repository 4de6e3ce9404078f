from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel, Seat
from arbiter.sheets.models import Sheet
from arbiter.visitors import Visitor
from rules.core.referee import MAX_PROSE_LENGTH

MAX_TALK_LENGTH = 2_000


class Writing(models.Model):
    """Words that someone added to a duel. A guest's have a seat link's hash and no author."""

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="%(class)ss")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="%(class)ss"
    )
    guest_key_hash = models.CharField(max_length=64, blank=True)
    text = models.TextField(max_length=MAX_PROSE_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)
    is_hidden = models.BooleanField(default=False)  # by a storyteller

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"

    @property
    def visible_text(self) -> str:
        return gettext("(A storyteller has hidden these words.)") if self.is_hidden else self.text

    def is_by(self, visitor: Visitor) -> bool:
        if visitor.user and self.author_id == visitor.user.pk:
            return True
        return bool(self.guest_key_hash) and self.guest_key_hash in visitor.guest_keys


class Narration(Writing):
    """A piece of the story that belongs to no order. It is read after the step that it names."""

    class Kind(models.TextChoices):
        SCENE = "scene", _("The scene")
        ENTRANCE = "entrance", _("Entrance")
        AFTERMATH = "aftermath", _("Aftermath")
        CONCESSION = "concession", _("Concession")
        EPILOGUE = "epilogue", _("Epilogue")

    # A number and not a key: a challenge has its scene before it has any step.
    step = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    # None for a scene, and for the storyteller's own voice.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")

    class Meta(Writing.Meta):
        indexes = [models.Index(fields=["duel", "step"], name="narration_by_step")]

    def get_absolute_url(self) -> str:
        return reverse("story:narration", args=[self.duel.address, self.pk])


class Correction(Writing):
    """A later version of a narration, or of the prose that a seat sealed for a step.

    The original never changes. Readers get the newest version that is not hidden.
    """

    step = models.PositiveIntegerField()
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    narration = models.ForeignKey(Narration, models.CASCADE, null=True, related_name="corrections")

    class Meta(Writing.Meta):
        indexes = [models.Index(fields=["duel", "step"], name="corrections_by_step")]
        constraints = [
            models.CheckConstraint(
                name="corrects_prose_or_narration",
                condition=models.Q(seat__isnull=True) ^ models.Q(narration__isnull=True),
            )
        ]


class Comment(Writing):
    """One message of the talk beside a duel, out of character.

    With a `whisper_seat` it is a whisper, between the storytellers and whoever held that seat
    at the time. A substitute does not inherit it.
    """

    class Role(models.TextChoices):
        DUELIST = "duelist", _("Duelist")
        STORYTELLER = "storyteller", _("Storyteller")
        SPECTATOR = "spectator", _("Spectator")

    text = models.TextField(max_length=MAX_TALK_LENGTH)
    name = models.CharField(max_length=150)  # the author's, or a guest's character's
    role = models.CharField(max_length=12, choices=Role)
    whisper_seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    whisper_player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="whispers"
    )
    whisper_guest_key_hash = models.CharField(max_length=64, blank=True)

    def get_absolute_url(self) -> str:
        return reverse("story:comment", args=[self.duel.address, self.pk])


class Sequence(models.Model):
    """The count of changes to a duel's story and talk that one audience can see.

    It lets a client notice a lost push. Whispers are counted apart, so that the public's number
    does not give them away.
    """

    PUBLIC = "public"
    STORYTELLERS = "storytellers"

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="sequences")
    audience = models.CharField(max_length=20)  # one of the above, or a seat's id
    number = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["duel", "audience"], name="one_sequence_each")
        ]

    def __str__(self) -> str:
        return f"{self.audience} {self.number}"


class Bookmark(models.Model):
    """How far a user has read in a duel: so many pieces into a step."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="bookmarks")
    duel = models.ForeignKey(Duel, models.CASCADE, related_name="bookmarks")
    step = models.PositiveIntegerField()
    piece = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "duel"], name="one_bookmark_each")]

    def __str__(self) -> str:
        return f"{self.step}-{self.piece}"


class ReportedPostQuerySet(models.QuerySet["ReportedPost"]):
    def open_to(self, user: User) -> "ReportedPostQuerySet":
        """Less a whisper in a duel where the user fights and, for a storyteller, their own post."""
        fought = user.seats.values("duel")
        reports = self.exclude(kind=ReportedPost.Kind.WHISPER, duel__in=fought)
        return reports if user.is_superuser else reports.exclude(author=user)


class ReportedPost(models.Model):
    """A reader's report of a post, with a copy of its words, since the post may change or go."""

    class Kind(models.TextChoices):
        PROSE = "prose", _("Prose")
        NARRATION = "narration", _("Narration")
        TALK = "talk", _("Talk")
        WHISPER = "whisper", _("A whisper")
        PROFILE = "profile", _("A profile")

    class Outcome(models.TextChoices):
        OPEN = "open", _("Open")
        TAKEN_DOWN = "taken_down", _("Taken down")
        DISMISSED = "dismissed", _("Left as it is")

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(User, models.CASCADE, related_name="reports")
    reason = models.TextField(_("what is wrong with it"), max_length=2_000)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    author = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    words = models.TextField()

    # Where it is. Prose has a seat and the number of a step.
    duel = models.ForeignKey(Duel, models.CASCADE, null=True, related_name="+")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    step = models.PositiveIntegerField(default=0)
    narration = models.ForeignKey(Narration, models.SET_NULL, null=True, related_name="+")
    comment = models.ForeignKey(Comment, models.SET_NULL, null=True, related_name="+")
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, related_name="+")

    outcome = models.CharField(_("outcome"), max_length=10, choices=Outcome, default=Outcome.OPEN)
    closed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(_("reported"), auto_now_add=True)

    objects = ReportedPostQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        words = {"kind": self.get_kind_display(), "author": self.author or gettext("a guest")}
        return gettext("%(kind)s by %(author)s") % words

    @property
    def panel_url(self) -> str:
        return reverse("admin:story_reportedpost_change", args=[self.pk])
