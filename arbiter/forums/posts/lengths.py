"""How much of a round a post tells."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Length(TextChoices):
    STORY = "story", _("Story only")
    RESULTS = "results", _("Story and results")
    EVERYTHING = "everything", _("Everything")
