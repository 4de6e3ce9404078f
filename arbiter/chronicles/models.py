from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.keys import new_key
from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.registry import family_of, find_system, is_designed, systems
from rules.core.system import AnySystem


class Role(models.TextChoices):
    """What a member may do in a chronicle, from the most rights to the fewest."""

    OWNER = "owner", _("Owner")
    STORYTELLER = "storyteller", _("Storyteller")
    PLAYER = "player", _("Player")
    SPECTATOR = "spectator", _("Spectator")


STORYTELLING_ROLES = (Role.OWNER, Role.STORYTELLER)
PLAYING_ROLES = (*STORYTELLING_ROLES, Role.PLAYER)


class Chronicle(models.Model):
    """A group that plays together: its members, characters, house rules and duels."""

    class Purpose(models.TextChoices):
        """Marks the two chronicles that the site makes for itself. Users' chronicles have none."""

        PRACTICE = "practice"
        EXAMPLES = "examples"

    name = models.CharField(_("name"), max_length=80)
    description = models.TextField(_("description"), max_length=5_000, blank=True)
    house_rules = models.TextField(_("house rules"), max_length=10_000, blank=True)
    is_public = models.BooleanField(_("anyone may look in"), default=True)
    is_listed = models.BooleanField(
        _("listed in the arena"),
        default=False,
        help_text=_(
            "Strangers see its public duels there and can ask to join. Whoever accepts one of its "
            "public open challenges becomes a player. This counts only while anyone may look in."
        ),
    )
    approves_sheets = models.BooleanField(_("sheets need a storyteller's approval"), default=False)
    players_invite = models.BooleanField(_("players may invite other players"), default=True)
    default_options = models.JSONField(default=dict, blank=True)  # by system id
    purpose = models.CharField(max_length=10, choices=Purpose, blank=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["purpose"], name="one_for_each_purpose", condition=~models.Q(purpose="")
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        if self.is_for_practice:
            return reverse("practice:index")
        return reverse("chronicles:chronicle", args=[self.pk])

    @property
    def is_for_practice(self) -> bool:
        return self.purpose == self.Purpose.PRACTICE

    @property
    def is_in_arena(self) -> bool:
        return self.is_listed and self.is_public

    @property
    def is_example(self) -> bool:
        return self.purpose == self.Purpose.EXAMPLES

    def definitions_for(self, system: str) -> tuple[Json, ...]:
        """The chronicle's own approved rules for a game."""
        own = self.definitions.filter(system=system).order_by("pk")
        return tuple(each.approved for each in own if each.approved)

    def games(self, *, with_retired: bool = False) -> list[AnySystem]:
        """What is played here: the chronicle's own games, then those that the site has."""
        own = (row for row in self._own_games.values() if with_retired or not row.is_retired)
        installed = (game for game in systems().values() if not game.designer)
        return [*(self.game_of(row.system) for row in own), *installed]

    def game_of(self, system: str) -> AnySystem:
        """The game that a stored id stands for, with the chronicle's definition if it has one."""
        row = self._own_games.get(system) if is_designed(system) else None
        return find_system(system).defined_by([row.approved] if row and row.approved else [])

    def find_game(self, name: str) -> AnySystem:
        """The game for a new sheet, duel or tournament. "house" will do for the only house game."""
        game = find_system(name)
        if not game.designer:
            return game
        own = [each for each in self.games() if game.id in (each.id, family_of(each.id))]
        if len(own) > 1:
            known = ", ".join(f"{each.id} ({each.name})" for each in own)
            raise Refused(gettext("Say which game is meant: %s.") % known, field="system")
        if not own and is_designed(game.id):
            raise Refused(gettext("That game is not played in this chronicle."), field="system")
        return own[0] if own else game

    def forget_games(self) -> None:
        """After one of the chronicle's own games has changed."""
        vars(self).pop("_own_games", None)

    @cached_property
    def _own_games(self) -> dict[str, "Definition"]:
        rows = self.definitions.games().filter(approved__isnull=False).defer("proposed")
        return {row.system: row for row in rows.order_by("name")}


class Membership(models.Model):
    """One user's place in one chronicle, with their role."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(_("role"), max_length=12, choices=Role, default=Role.PLAYER)
    joined_at = models.DateTimeField(_("joined"), auto_now_add=True)

    class Meta:
        verbose_name = _("member")
        constraints = [models.UniqueConstraint(fields=["chronicle", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_role_display()})"


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(revoked_at=None)


class Invitation(models.Model):
    """A link that lets anyone who has it join a chronicle, until it is revoked."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="invitations")
    key = models.CharField(max_length=32, default=new_key, unique=True, editable=False)
    role = models.CharField(
        _("joins as"), max_length=12, choices=Role.choices[1:], default=Role.PLAYER
    )
    # Members who were removed while it was open, and may well still have the link.
    barred = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", editable=False)
    created_at = models.DateTimeField(_("made"), auto_now_add=True)
    revoked_at = models.DateTimeField(_("revoked"), null=True, editable=False)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(role=Role.OWNER), name="no_link_makes_an_owner"
            )
        ]

    def __str__(self) -> str:
        return gettext("Invitation %(id)s (%(role)s)") % {
            "id": self.pk,
            "role": self.get_role_display(),
        }

    def get_absolute_url(self) -> str:
        return reverse("chronicles:join", args=[self.key])

    def outranks(self, role: str) -> bool:
        return Role.values.index(self.role) < Role.values.index(role)


class JoinRequest(models.Model):
    """A user's request to play in a listed chronicle. Removing a member leaves a declined one."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        ADMITTED = "admitted", _("Admitted")
        DECLINED = "declined", _("Declined or removed")

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="join_requests")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="join_requests")
    message = models.TextField(_("message to the storytellers"), max_length=2_000, blank=True)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    created_at = models.DateTimeField(_("asked"), auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("request to join")
        verbose_name_plural = _("requests to join")
        constraints = [
            models.UniqueConstraint(fields=["chronicle", "user"], name="one_join_request_each")
        ]

    def __str__(self) -> str:
        words = {"user": self.user, "name": self.chronicle}
        return gettext("%(user)s asks to join %(name)s") % words

    @property
    def panel_url(self) -> str:
        return reverse("admin:chronicles_joinrequest_change", args=[self.pk])


class DefinitionQuerySet(models.QuerySet["Definition"]):
    def games(self) -> "DefinitionQuerySet":
        """Those that are whole games, each with a system id of its own."""
        return self.filter(system__contains="-")

    def proposals(self) -> "DefinitionQuerySet":
        """Those that wait for a storyteller. A game's `proposed` is only its draft."""
        return self.filter(proposed__isnull=False).exclude(system__contains="-")


class Definition(models.Model):
    """A keyword, item, power or whole game from the workshop. Duels use what was last approved."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="definitions")
    system = models.CharField(max_length=40)
    kind = models.CharField(_("kind"), max_length=40)
    name = models.CharField(_("name"), max_length=100)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    approved = models.JSONField(null=True, blank=True)
    proposed = models.JSONField(null=True, blank=True)
    is_retired = models.BooleanField(default=False)  # a game that takes no new sheets or duels

    objects = DefinitionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["chronicle", "system", "kind", "name"], name="one_definition_per_name"
            )
        ]

    def __str__(self) -> str:
        return self.name


class AuditEntry(models.Model):
    """A line in the log of everything that a chronicle's storytellers did."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="audit_entries")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(_("what was done"))
    at = models.DateTimeField(_("when"), auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        db_table = "chronicles_deed"
        verbose_name_plural = _("audit log")

    def __str__(self) -> str:
        return self.text
