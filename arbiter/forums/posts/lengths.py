"""How much of a duel a post tells."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Length(TextChoices):
    STORY = "story", _("Story only")
    RESULTS = "results", _("Story and results")
    EVERYTHING = "everything", _("Everything")


class Scope(TextChoices):
    """A round has several steps in a game whose duelists take turns."""

    STEP = "step", _("This step")
    ROUND = "round", _("The whole round")
