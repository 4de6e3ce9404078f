"""How much of a duel a post tells."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Length(TextChoices):
    STORY = "story", _("Story only")
    RESULTS = "results", _("Story and results")
    EVERYTHING = "everything", _("Everything")


class Scope(TextChoices):
    """How much a post covers: one step, or a round, which has several in a game of turns."""

    STEP = "step", _("This step")
    ROUND = "round", _("The whole round")
