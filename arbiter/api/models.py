from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Token(models.Model):
    """A program's key to one account. Only its hash is kept, so it is shown once."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(_("what it is for"), max_length=80)
    key_hash = models.CharField(max_length=64, unique=True)
    is_read_only = models.BooleanField(
        _("it can only read"),
        default=False,
        help_text=_("It changes nothing, but still reads all that you can, sealed orders too."),
    )
    chronicle = models.ForeignKey(
        "chronicles.Chronicle",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("where it works"),
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
