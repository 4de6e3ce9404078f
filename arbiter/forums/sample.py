"""A made-up round with all the parts of a real one, to test a destination with."""

from fractions import Fraction

from django.conf import settings
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from arbiter.forums.cards.card import Card, step_card
from arbiter.forums.posts.document import Document, Picture
from arbiter.forums.posts.duels import step_post
from arbiter.forums.posts.footer import Links
from arbiter.forums.reports import Report
from rules.core.boards import Board, Gauge, Panel
from rules.core.events import Event, Part


def sample_post(title: str, *, origin: str) -> Document:
    card = Picture(origin + reverse("forums:sample_card"), sample_card().alt)
    return step_post(title, _report(), Links(f"{origin}/", card, origin + reverse("rules:index")))


def sample_card() -> Card:
    with translation.override(settings.LANGUAGE_CODE):
        return step_card("Duel Arcane", _report())


def _report() -> Report:
    attacker, defender = _("The challenger"), _("The defender")
    events = [
        Event("prose", _("*Sparks gather in her hand.* “Can they hear us?”"), Part.PROSE, attacker),
        Event("prose", _("He raises his shield. “**Every** word.”"), Part.PROSE, defender),
        Event("hit", _("The defender’s ward falls to 7."), Part.EFFECT, defender),
    ]
    panels = tuple(
        Panel(name, (Gauge(_("Ward"), Fraction(ward), Fraction(10)),))
        for name, ward in ((attacker, 10), (defender, 7))
    )
    return Report(1, _("A test round"), events, Board(panels))
