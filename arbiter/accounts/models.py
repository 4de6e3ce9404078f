from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from arbiter.accounts import names


class User(AbstractUser):
    """An account on the site."""

    username = models.CharField(
        _("username"), max_length=150, unique=True, validators=names.validators
    )
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    wants_mentions = models.BooleanField(
        _("Mention me on Discord when it is my move"), default=False, db_default=False
    )


class Block(models.Model):
    """One user's wish to have nothing from another: no challenge, no talk and no notice."""

    user = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="each_block_once")]

    def __str__(self) -> str:
        return str(self.blocked)
